/** Dice in the text of a row: any expression in [[ ]], or plain dice standing as a word. */
const DICE_IN_TEXT =
  /\[\[(?:\/r(?:oll)? )?([^[\]]+)\]\]|(?<![\p{L}\p{N}])(?:[1-9]\d*)?d(?:[1-9]\d*|%)(?:[+\u2212-]\d+(?![d\d]))?(?![\p{L}\p{N}])/giu;

export function replaceDice(text: string, replace: (dice: string) => string): string {
  return text.replace(DICE_IN_TEXT, (plain, bracketed?: string) => replace(bracketed ?? plain));
}
