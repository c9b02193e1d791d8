// The peer's side of the batch benchmark: logged rolls of an expression that is parsed once.
// With "bare", its dice are thrown directly, which is quicker than its DiceRoll and works for one term only.
import { once } from 'node:events';
import { DiceRoll, Parser } from '@dice-roller/rpg-dice-roller';

const [expression, times, way] = process.argv.slice(2);
const roll = new DiceRoll(expression);
const [dice] = Parser.parse(expression);

function logged() {
  if (way === 'bare') {
    const result = dice.roll();
    return `${expression}: ${result} = ${result.value}`;
  }
  roll.roll();
  return roll.output;
}

let text = '';
for (let done = 1; done <= Number(times); done++) {
  text += `${logged()}\n`;
  if (done % 1000 > 0 && done < Number(times)) continue;
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  text = '';
}
