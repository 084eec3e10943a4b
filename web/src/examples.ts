// Records to start from, out of the repository's examples.

import { capitalised, kindName } from "../components/words.js";
import largeGame from "../examples/19x19.sgf?raw";
import type { ModeName } from "./modes/mode";

const FILES = import.meta.glob<string>(
  ["../../examples/game.sgf", "../../examples/problems/*.sgf", "../../examples/kinds/*.txt"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

export interface Example {
  name: string;
  text: string;
  mode: ModeName;
}

const file = (path: string) => FILES[`../../examples/${path}`];

export const GAMES: Example[] = [
  { name: "A game that ends in seki", text: file("game.sgf"), mode: "Study" },
  { name: "A 19×19 game", text: largeGame, mode: "Study" },
  { name: "Two problems", text: file("problems/corner-six.sgf") + file("problems/race.sgf"), mode: "Solve" },
];

export const KINDS: Example[] = Object.entries(FILES).flatMap(([path, text]) => {
  const kind = /kinds\/(.*)\.txt$/.exec(path)?.[1];
  return kind ? [{ name: capitalised(kindName(kind)), text, mode: "Study" }] : [];
});
