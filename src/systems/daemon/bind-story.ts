import type { Scene, Story } from '../../engine/command.js';
import type { Outcome } from '../../engine/fields.js';
import { counted, paragraph } from '../../engine/words.js';
import type { Binding, BoundFields } from './bind.js';

type BindScene = Scene<Binding, Outcome<BoundFields>>;

const HOSTS = {
  willing: 'The host has asked for this, and opens like a door.',
  unwilling: 'The host fights to the last, and then the screaming changes key.',
  mindless: 'There is nobody at home to bar the door, and the empty eyes fill.',
  dead: 'The corpse draws a breath that it has no use for, and sits up.',
};

function tellHost({ input, outcome }: BindScene): string {
  return paragraph(
    input.host === 'willing' && outcome.resisted
      ? "At the last moment the host's nerve breaks, too late to keep the Daemon out."
      : HOSTS[input.host ?? 'mindless'],
    outcome.chaosAttributes > 0
      ? `The flesh shifts to suit its tenant, and gains ${counted(outcome.chaosAttributes, 'Chaos attribute')} for the GM to pick.`
      : 'The binding is so tight that the flesh keeps its shape.',
    `The body will wear out in ${counted(outcome.days, 'day')}.`,
  );
}

function tellReceptacle(scene: BindScene): string {
  const { input, outcome } = scene;
  const armour = (input.pieces ?? 1) > 1 ? `all ${input.pieces} pieces of the armour` : 'the armour';
  switch (input.into) {
    case 'weapon':
      return paragraph(
        'The Daemon is dragged shrieking into the weapon, which grows warm and stays so.',
        outcome.properties > 0
          ? `It has ${counted(outcome.properties, 'daemonic property', 'daemonic properties')}, for the GM to name from the bestiary.`
          : 'It can hold no daemonic property.',
      );
    case 'armour':
      return outcome.aura
        ? `The Daemon sinks into ${armour}, and the air around it crawls. On top of its own value it has an aura: a D10 force field, rolled at each hit.`
        : `The Daemon sinks into ${armour}, and the plates knit like bone. Armour Value rises by ${outcome.armourBonus}.`;
    case 'artefact':
      return paragraph(
        `The Daemon is folded into the ${input.large ? 'towering ' : ''}artefact, and something moves under the surface. Whoever bears it can invoke it.`,
        input.releaseCondition && 'When the condition that the caster set is met, it will come out by itself.',
      );
    case 'machine':
      return `The Daemon pours into the ${typeof input.size === 'number' ? 'vast ' : ''}machine, whose spirit goes out like a pinched wick. With no hand on the controls, it begins to run.`;
    case 'host':
      return tellHost(scene);
  }
}

export function tellBinding(scene: BindScene): Story {
  const { input, outcome } = scene;
  if (outcome.nullified) {
    const host = input.host === 'willing' ? 'The host feels what is coming, loses all nerve, and' : 'The host';
    return {
      verdict: 'nullified',
      prose: [
        `The rite is sound, and the Daemon is half way in. ${host} throws it out by sheer will. It is still unbound.`,
      ],
    };
  }
  if (!outcome.bound) {
    return {
      verdict: 'unbound',
      prose: [
        paragraph(
          `The sigils on the ${input.into} flare, crack and go dark. The Daemon slides out of the rite, unbound.`,
          outcome.resisted && 'The host was braced to fight it, and has no need.',
        ),
      ],
    };
  }
  return {
    verdict: `bound into the ${input.into}`,
    prose: [
      paragraph(
        tellReceptacle(scene),
        `The caster controls it, and the ${input.into} has its mind, until it is banished or the ${input.into} is destroyed.`,
      ),
    ],
    changes: [
      outcome.properties && `Properties +${outcome.properties}`,
      outcome.armourBonus && `Armour Value +${outcome.armourBonus}`,
      outcome.chaosAttributes && `Chaos attributes +${outcome.chaosAttributes}`,
      outcome.days && `Lasts ${counted(outcome.days, 'day')}`,
    ],
    next: [
      input.into === 'artefact' && `daemon invoke --wp N --daemon-wp ${input.daemonWp}`,
      (input.host === 'willing' || input.host === 'unwilling') && 'daemon release',
    ],
  };
}
