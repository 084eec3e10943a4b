// Reviews the open game in the background.

import { fill, paragraph } from "../components/dom.js";
import { majorTurns, Stories } from "../components/turns.js";
import type { Episodes, Story, Turn } from "../components/types";
import { engines, inWords, pause, Task } from "./engine";
import type { Game } from "./game";

/** The fights of the position get the processor first, for so many milliseconds at a time. */
const HEAD_START = 300;

export class Review {
  turns: Turn[] = [];
  /** Those that get a mark under the slider. */
  major: Turn[] = [];
  readonly stories: Stories;
  #game?: Game;
  #shown: Story[] = [];
  /** The finished reviews of each file, by their moves. */
  #done = new WeakMap<Uint8Array, Map<string, Episodes>>();
  #task = new Task((error) => fill(this.stories.status, paragraph(inWords(error), "notice")));

  constructor(
    onChoose: (turn: Turn) => void,
    private readonly onChange: () => void,
  ) {
    this.stories = new Stories("Review", onChoose);
    this.stories.status.after(engines.review.progress);
  }

  start(game: Game) {
    const [last, done] = [this.#game, this.#done.get(game.source.bytes) ?? new Map<string, Episodes>()];
    const key = game.reading.frames.join();
    // Another line of the same game has the same chances as far as it has the same moves.
    const isShared = ({ move }: Turn) =>
      last?.source.bytes === game.source.bytes &&
      last.reading.frames.slice(0, move + 1).join() === game.reading.frames.slice(0, move + 1).join();
    const kept = this.#shown.filter(({ turns }) => turns.every(isShared));
    this.#game = game;
    this.#done.set(game.source.bytes, done);
    this.#set(kept);
    this.stories.node.hidden = game.last === 0 || game.reading.is_problem;
    fill(
      this.stories.status,
      paragraph("Looking for groups that could have lived or been killed.", "notice"),
    );
    this.#task.start(async (signal) => {
      if (this.stories.node.hidden) return;
      const episodes = done.get(key) ?? (await this.#review(signal, game, kept.length === 0));
      done.set(key, episodes);
      await pause(signal, 0);
      fill(this.stories.status, paragraph(episodes.summary, "notice"));
      this.#show(episodes.stories);
    });
  }

  /** With `glimpses`, a first episode is shown while the full review runs. */
  async #review(signal: AbortSignal, { source }: Game, glimpses: boolean) {
    do await pause(signal, HEAD_START);
    while (engines.fights.isBusy);
    const run = (isGlimpse: boolean) => engines.review.run(signal, (api) => api.review(source, isGlimpse));
    if (glimpses) this.#show((await run(true)).stories);
    const episodes = await run(false);
    engines.review.stop();
    return episodes;
  }

  #show(stories: Story[]) {
    this.#set(stories);
    this.onChange();
  }

  #set(stories: Story[]) {
    this.#shown = stories;
    [this.turns, this.major] = [stories.flatMap((story) => story.turns), stories.flatMap(majorTurns)];
    this.stories.show(stories);
  }
}
