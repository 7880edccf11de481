// Shelves: sources that stay on the board, and the jobs that a replaced file has left out of date.

import { call } from "./api.js";
import { checkSizes } from "./compose.js";
import { action, attempt, button, errorLine, field, tick } from "./controls.js";
import { confirmFirst } from "./dialog.js";
import { arrange, el, fill, message, redraw } from "./dom.js";
import { dropzone } from "./dropzone.js";
import { sorted } from "./files.js";
import { t } from "./language.js";

const pathOf = (name) => `shelves/${encodeURIComponent(name)}`;

export function shelvesScreen() {
  const [list, errors] = [el("div.stack"), errorLine()];
  const name = el("input", { required: true, maxlength: 64 });

  async function load() {
    const shelves = await call("GET", "shelves?outdated");
    const names = shelves.map((shelf) => shelf.name);
    arrange(list, names, (id) => shelfCard(id, load)).forEach((card, n) => card.show(shelves[n]));
  }

  async function made() {
    name.value = "";
    await load();
  }

  attempt(list, errors, load);
  const about = t("Files that many jobs use, such as a stock list. A new job names the shelf, and uploads nothing.");
  const fresh = el(
    "section.card.stack",
    el("h2", t("A new shelf")),
    field(t("Name"), name),
    uploader(() => name.value.trim(), made),
  );
  return { node: el("div.findings", el("div", el("h1", t("Shelves")), el("p.muted", about)), errors, list, fresh) };
}

function uploader(nameOf, done) {
  const [errors, said] = [errorLine(), el("p.notice", { role: "status" })];
  const hidden = el("input", { type: "checkbox" });

  async function upload(found) {
    if (!nameOf()) throw new Error(t("Give the shelf a name first."));
    const { usable, notice } = await sorted(found);
    const files = usable.map(([name, file]) => [name, file]);
    checkSizes(files);
    fill(said, notice);
    if (!files.length) return;
    const { notices } = await call("POST", pathOf(nameOf()), { private: hidden.checked, files });
    fill(said, message([notice, ...notices].join(" ").trim()));
    await done();
  }

  const zone = dropzone(t("Drop files here, or choose them"), t("A file replaces the one of the same name"), (found) =>
    attempt(zone, errors, () => upload(found)),
  );
  return [tick(t("Private: readers never see these named or quoted"), hidden), zone, said, errors];
}

function shelfCard(name, reload) {
  const [files, stale, errors] = [el("ul.files"), el("div.stack"), errorLine()];
  const remove = async (names) => {
    await call("DELETE", pathOf(name), { names });
    await reload();
  };
  const removeAll = () =>
    confirmFirst(t("Remove {0}", name), t("Its jobs keep their files."), t("Remove"), () => remove([]));
  const refresh = async () => {
    await call("POST", `${pathOf(name)}/refresh`);
    await reload();
  };

  function row(file, shelf) {
    const cross = action("×", errors, () => remove([file]), "quiet");
    cross.ariaLabel = t("Remove {0}", file);
    return el("li", el("span", file), shelf.private.includes(file) && el("small", t("Private source")), cross);
  }

  function show(shelf) {
    redraw(files, [shelf.files, shelf.private], () => shelf.files.map((file) => row(file, shelf)));
    redraw(
      stale,
      shelf.outdated,
      (jobs) =>
        jobs.length > 0 && [
          el("p.notice", t("These jobs no longer agree with the shelf.")),
          jobs.map(outdatedJob),
          el("div.actions", action(t("Bring them up to date"), errors, refresh, "primary")),
        ],
    );
  }

  const head = el("header", el("h2", name), button(t("Remove the shelf"), removeAll, "quiet"));
  return Object.assign(
    el(
      "article.card.stack",
      head,
      files,
      stale,
      errors,
      uploader(() => name, reload),
    ),
    { show },
  );
}

function outdatedJob({ job, title, stated, lacks }) {
  const statements = [...stated, ...lacks.map((text) => t("New row: {0}", text))].map((text) => el("li", text));
  return el("details", el("summary", el("a", { href: `#/jobs/${job}` }, title || job)), el("ul", statements));
}
