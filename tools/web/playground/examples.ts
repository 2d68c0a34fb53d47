import colours from "../examples/colours.bas";
import guess from "../examples/guess.bas";
import round from "../examples/round.bas";
import snake from "../examples/snake.bas";
import spirals from "../examples/spirals.bas";
import { words } from "./words.ts";

export const FIRST_EXAMPLE = spirals;

/** Each listing under its title. */
export const EXAMPLES = new Map([
  [words.spirals, spirals],
  [words.snake, snake],
  [words.colours, colours],
  [words.round, round],
  [words.guess, guess],
]);
