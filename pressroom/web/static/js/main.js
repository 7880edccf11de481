// Chooses the screen from the address, once the visitor is let in.

import { el, fill } from "./dom.js";
import { findingsScreen } from "./findings.js";
import { homeScreen } from "./home.js";
import { jobScreen } from "./job.js";
import { language } from "./language.js";
import { drawMasthead } from "./masthead.js";
import { enter, session, signInScreen } from "./session.js";
import { shelvesScreen } from "./shelves.js";

const main = document.querySelector("main");
let shown = {};

function show({ afresh = false } = {}) {
  const [, place = "", job, tab] = location.hash.match(/^#\/(\w+)(?:\/(\w+))?(?:\/(\w+))?/) ?? [];
  if (!afresh && job && job === shown.job) return shown.screen.open(tab);
  shown.leaving?.abort();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const leaving = new AbortController();
  document.documentElement.lang = language;
  document.title = "Pressroom";
  drawMasthead(place, () => show({ afresh: true }));

  let screen;
  if (!session.admitted) screen = signInScreen(() => show({ afresh: true }));
  else if (place === "jobs" && job) screen = jobScreen(job, leaving.signal);
  else if (place === "findings") screen = findingsScreen();
  else if (place === "shelves") screen = shelvesScreen();
  else screen = homeScreen(leaving.signal);
  shown = { leaving, screen, job: screen.open && job };
  fill(main, el("div.page", screen.node));
  screen.open?.(tab);
  if (!afresh) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
}

async function start() {
  const token = location.hash.match(/^#token=(.*)/)?.[1];
  if (token !== undefined) history.replaceState(null, "", location.pathname);
  await enter(token).catch(() => {}); // the sign-in screen says why
  show({ afresh: true });
}

addEventListener("hashchange", () => (location.hash.startsWith("#token=") ? start() : show()));
addEventListener("session", start);
start();
