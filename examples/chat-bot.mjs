// A chat bot with no network: it reads "NAME: message" lines from standard input, and answers those that start with "!".
// Try it in a campaign that has a sheet for Kes:  echo 'Kes: !snap 8' | node chat-bot.mjs CAMPAIGN
import { createInterface } from 'node:readline';
import { render } from 'wyrd';
import { openCampaign, Refusal } from 'wyrd/campaign';

const campaign = await openCampaign(process.argv[2] ?? '.');

/** A secret roll is for the GM alone, and a public one is followed by what it did to the sheets. */
function announce(record) {
  if (record.campaign.secret) return 'The GM rolls behind the screen.';
  const changes = record.campaign.changes.map(({ character, stat, current }) => `${character}: ${stat} ${current}`);
  return [render(record, 'brief').trim(), ...changes].join('\n');
}

const COMMANDS = new Map([
  ['roll', async (as, words) => announce(await campaign.roll('roll', { expression: words }, { as }))],
  ['snap', async (as, km) => announce(await campaign.roll('astral snap', { km: km || 0 }, { as, apply: true }))],
  ['sheet', async (as) => JSON.stringify((await campaign.character(as)).current)],
  ['undo', async () => `Taken back: ${(await campaign.undo()).restored.join('; ')}`],
]);

for await (const line of createInterface({ input: process.stdin })) {
  const [, speaker, command, words] = /^([^:]+): *!(\w+) *(.*)/.exec(line) ?? [];
  if (!command) continue;
  try {
    console.log((await COMMANDS.get(command)?.(speaker, words)) ?? `I know !${[...COMMANDS.keys()].join(', !')}.`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.log(`${speaker}, ${error.message}`);
  }
}
