// Starts the app on the position in the address, or on what was open last, or else on an example.

import "../components/base.css";
import "../components/components.css";
import "./app.css";
import { paragraph } from "../components/dom.js";
import { App } from "./app";
import { panel } from "./controls";
import { restore } from "./desk";
import { engines, inWords } from "./engine";
import { GAMES } from "./examples";
import { Game } from "./game";
import { fromLink } from "./link";
import { openExample } from "./opening";

const app = new App(document.body);

function openLink() {
  const link = fromLink(location.hash);
  if (!link) return false;
  // A reload is to bring back the user's work, and not the link, whether or not that can be opened.
  history.replaceState(null, "", location.pathname + location.search);
  const open = async (signal: AbortSignal) => {
    try {
      const game = await Game.ofSetup(signal, "Shared position", link.setup, link.tried);
      game.work.dead = link.dead;
      return game;
    } catch (error) {
      if (signal.aborted) throw error;
      const complaint = new Error(`the link holds no position. ${inWords(error)}`);
      if (app.hasGame) throw complaint;
      const example = await Game.open(signal, GAMES[0].name, GAMES[0].text);
      app.complainLater(complaint);
      return example;
    }
  };
  app.open(open, link.isProblem ? "Solve" : "Study");
  return true;
}

async function openDesk() {
  try {
    const desk = await restore(new AbortController().signal);
    if (desk && !app.hasGame) app.restore(desk);
    return Boolean(desk);
  } catch (error) {
    app.complainLater(error);
    return false;
  }
}

async function start() {
  engines.fights.warm();
  const paints = await engines.records.run(new AbortController().signal, (api) => api.paints());
  const sheet = `<svg xmlns="http://www.w3.org/2000/svg" class="paints" aria-hidden="true">${paints}</svg>`;
  document.body.append(new DOMParser().parseFromString(sheet, "image/svg+xml").documentElement);
  addEventListener("hashchange", openLink);
  if (!openLink() && !(await openDesk()) && !app.hasGame) {
    app.welcome = panel(
      "Drop a game, touch a group, play it out",
      paragraph(
        "This is an example; drop or paste your own record, or press Open. Touch a stone to ask about its group, or an empty point to play there.",
      ),
    );
    app.welcome.classList.add("welcome");
    openExample(app, GAMES[0]);
  }
  // A browser offers this only over HTTPS and on localhost. Without it the app works, but not offline.
  await navigator.serviceWorker?.register("./sw.js").catch(() => undefined);
}

start().catch((error: unknown) => app.complain(error));
