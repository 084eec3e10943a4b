// Reviews the open game in the background.

import { inWords, pause, Task } from "./engine";
import { engines, progress } from "./engines";
import type { Game } from "./game";
import { fill, paragraph, Stories, type Turn } from "./shared";

/** The fights of the position get the processor first. */
const HEAD_START = 800;

export class Review {
  turns: Turn[] = [];
  readonly stories: Stories;
  #task = new Task((error) => fill(this.stories.status, paragraph(inWords(error), "notice")));

  constructor(
    onChoose: (turn: Turn) => void,
    private readonly onDone: () => void,
  ) {
    this.stories = new Stories("Review", onChoose);
    this.stories.status.after(progress.review.node);
  }

  start(game: Game) {
    this.turns = [];
    this.stories.show([]);
    this.stories.node.hidden = game.last === 0 || game.reading.is_problem;
    fill(
      this.stories.status,
      paragraph("Looking for groups that could have lived or been killed.", "notice"),
    );
    this.#task.start(async (signal) => {
      if (this.stories.node.hidden) return;
      await pause(signal, HEAD_START);
      const { stories, summary } = await engines.review.run(signal, (api) => api.review(game.source));
      engines.review.stop();
      this.turns = stories.flatMap((story) => story.turns);
      this.stories.show(stories);
      fill(this.stories.status, paragraph(summary, "notice"));
      this.onDone();
    });
  }
}
