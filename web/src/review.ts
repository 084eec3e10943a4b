// Reviews the open game in the background.

import { fill, paragraph } from "../components/dom.js";
import { majorTurns, Stories } from "../components/turns.js";
import type { Story, Turn } from "../components/types";
import { engines, inWords, pause, Task } from "./engine";
import type { Game } from "./game";

/** The fights of the position get the processor first, for so many milliseconds at a time. */
const HEAD_START = 800;
const GLANCE_NODES = 80_000;

export class Review {
  turns: Turn[] = [];
  /** Those that get a mark under the slider. */
  major: Turn[] = [];
  readonly stories: Stories;
  #task = new Task((error) => fill(this.stories.status, paragraph(inWords(error), "notice")));

  constructor(
    onChoose: (turn: Turn) => void,
    private readonly onChange: () => void,
  ) {
    this.stories = new Stories("Review", onChoose);
    this.stories.status.after(engines.review.progress);
  }

  start(game: Game) {
    this.turns = this.major = [];
    this.stories.show([]);
    this.stories.node.hidden = game.last === 0 || game.reading.is_problem;
    fill(
      this.stories.status,
      paragraph("Looking for groups that could have lived or been killed.", "notice"),
    );
    this.#task.start(async (signal) => {
      if (this.stories.node.hidden) return;
      do await pause(signal, HEAD_START);
      while (engines.fights.isBusy);
      // What a short review has proved is shown while the full review runs.
      const glance = await engines.review.run(signal, (api) => api.review(game.source, GLANCE_NODES));
      this.#show(glance.stories.filter(({ turns }) => turns.at(-1)?.proved));
      const { stories, summary } = await engines.review.run(signal, (api) => api.review(game.source));
      engines.review.stop();
      fill(this.stories.status, paragraph(summary, "notice"));
      this.#show(stories);
    });
  }

  #show(stories: Story[]) {
    [this.turns, this.major] = [stories.flatMap((story) => story.turns), stories.flatMap(majorTurns)];
    this.stories.show(stories);
    this.onChange();
  }
}
