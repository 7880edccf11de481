// The form for a brief. Its draft is { brief, settings, files }, where `settings` are keys of front matter.
// For a job that is being mended or sent again it also has `like`, that job's id, and the brief's `revision`.

import { call } from "./api.js";
import { button, choice, field, form, tick } from "./controls.js";
import { el, fill, redraw } from "./dom.js";
import { forget, forgetFile, keep } from "./drafts.js";
import { bytesOf, fileList, hasUsualRole, isPhoto } from "./files.js";
import { languageOptions, t } from "./language.js";
import { session } from "./session.js";

const SHAPES = ["1:1", "4:5", "4:3", "3:2", "16:9", "9:16"];
const KINDS_OF_SOURCE = ["private", "superseded", "speaker_notes", "hidden"];

const TABLE = /\.(csv|tsv|xls[xm]?|ods|parquet|jsonl?)$/i;

export const NEW_BRIEF = "brief"; // the key of its draft
export const blankDraft = () => ({ brief: "", settings: {}, files: [] });

export async function dropDraft(key, draft) {
  forget(key);
  await Promise.all(draft.files.filter(({ id }) => id).map(({ id }) => forgetFile(id)));
}

/** The draft is kept under `key`. `send(body, pressed)` gets what the server takes, and the button. */
export function briefForm(key, draft, buttons, send) {
  const example = t("Write a short report on how diesel use has fallen, and chart it by year.");
  const brief = el("textarea", { rows: 8, required: true, placeholder: example, value: draft.brief });

  function changed() {
    draft.brief = brief.value;
    forPhotos.hidden = !draft.files.some(isPhoto);
    drawTables();
    keep(key, draft);
  }
  brief.oninput = changed;

  function setting(name, control) {
    const flag = control.type === "checkbox";
    control[flag ? "checked" : "value"] = draft.settings[name] ?? "";
    control.oninput = () => {
      draft.settings[name] = (flag ? control.checked : control.value.trim()) || undefined;
      changed();
    };
    return control;
  }
  const flag = (name, label) => tick(label, setting(name, el("input", { type: "checkbox" })));
  const among = (name, label, none, options) =>
    field(label, setting(name, choice([["", none], ...withChosen(options, draft.settings[name])])));

  // A file named brief.md is the brief itself, unless one has been typed.
  async function takeBrief(name, file) {
    if (brief.value.trim() || !/^brief\.(md|txt)$/i.test(name)) return false;
    brief.value = (await call("POST", "files/text", file)).text;
    return true;
  }

  const [shelfField, tableField] = [el("div", { hidden: true }), el("div")];
  let shelves = [];

  function drawTables() {
    const shelved = shelves.find(({ name }) => name === draft.settings.shelf)?.files ?? [];
    const tables = [...draft.files.map(({ name }) => name), ...shelved].filter((name) => TABLE.test(name));
    tableField.hidden = !tables.length && !draft.settings.each;
    redraw(tableField, tables, () =>
      among("each", t("A piece for each row of"), t("No table: one piece"), tables.map(asOption)),
    );
  }

  function drawShelves(found) {
    shelves = found;
    shelfField.hidden = !found.length && !draft.settings.shelf;
    fill(
      shelfField,
      among(
        "shelf",
        t("Shelf"),
        t("No shelf"),
        found.map(({ name }) => asOption(name)),
      ),
    );
    drawTables();
  }
  drawTables();
  if (!draft.like) call("GET", "shelves").then(drawShelves, () => {}); // the stream says when the server is away

  const files = fileList(draft, changed, takeBrief);
  const shapes = SHAPES.map(asOption);
  const forPhotos = el(
    "div.stack",
    { hidden: !draft.files.some(isPhoto) },
    el(
      "div.pair",
      among("crop", t("Shape of the photos"), t("As they are"), shapes),
      field(t("Label on the photos"), setting("label", el("input"))),
    ),
    flag("redraw", t("A model may draw the subject anew")),
  );
  const words = el("input", { type: "number", min: 1, placeholder: t("From the brief") });
  const fields = [
    draft.settings.follows && followedNote(draft, changed),
    field(t("Brief"), brief),
    files.node,
    shelfField,
    forPhotos,
    el(
      "div.pair",
      among("language", t("Language"), t("From the brief"), languageOptions()),
      field(t("Length in words"), setting("words", words)),
    ),
    flag("hold", t("Let me approve the outline before anything is written")),
    el(
      "details",
      el("summary", t("More options")),
      el(
        "div.stack",
        field(t("Readers"), setting("audience", el("input", { placeholder: t("From the brief") }))),
        tableField,
        addressField(draft, files),
        flag("web", t("Search the web for more sources")),
      ),
    ),
  ];
  return form(fields, buttons, async (pressed) => send(await bodyOf(draft), pressed));
}

const asOption = (value) => [value, value];

const withChosen = (options, chosen) =>
  !chosen || options.some(([value]) => value === chosen) ? options : [...options, asOption(chosen)];

function followedNote(draft, changed) {
  const stop = () => {
    delete draft.settings.follows;
    changed();
    note.remove();
  };
  const words = t("This follows “{0}”, with its sources and what was said.", draft.followed);
  const note = el("p.notice", words, " ", button(t("Start afresh instead"), stop, "quiet"));
  return note;
}

function addressField(draft, files) {
  const address = el("input", { type: "url", pattern: "https?://.+", placeholder: "https://" });
  const add = () => {
    if (!address.value || !address.reportValidity()) return;
    draft.files.push({ name: address.value, roles: ["sources"] });
    address.value = "";
    files.update();
  };
  address.onchange = add;
  address.onkeydown = (event) => event.key === "Enter" && add(event.preventDefault());
  return el("div.beside", field(t("A web page as a source"), address), button(t("Add"), add));
}

async function bodyOf(draft) {
  const { brief, like, revision } = draft;
  const kept = Object.fromEntries(draft.files.filter(({ sha }) => sha).map(({ name, sha }) => [name, sha]));
  const waiting = draft.files.filter(({ id }) => id);
  const files = await Promise.all(waiting.map(async (entry) => [entry.name, await bytesOf(entry)]));
  checkSizes(files);
  return { brief, like, revision, kept, files, settings: { ...draft.settings, ...rolesOf(draft) } };
}

/** Said here too, because a browser may not read a refusal that comes while it is still uploading. */
export function checkSizes(files) {
  let total = 0;
  for (const [name, { size }] of files) {
    const suffix = name.slice(name.lastIndexOf(".")).toLowerCase();
    const most = session.table_bytes[suffix] ?? session.file_bytes;
    if (size > most) throw new Error(t("{0} is over {1} MB.", name, most >> 20));
    total += size;
    if (total > session.job_bytes) throw new Error(t("The files come to over {0} MB.", session.job_bytes >> 20));
  }
}

function rolesOf({ files, like }) {
  const [named, blur] = [{}, {}];
  for (const entry of files) {
    const { name, roles, id, regions } = entry;
    if (regions?.length && isPhoto(entry)) blur[name] = regions;
    // An upload that nothing names gets its usual role, unless the brief's own front matter gives it another.
    if (id && !like && hasUsualRole(entry)) continue;
    const all = KINDS_OF_SOURCE.includes(roles[0]) && like ? ["sources", ...roles] : roles;
    for (const role of all) (named[role] ??= []).push(name);
  }
  if (named.background?.length > 1) throw new Error(t("Only one file can be the background."));
  return { ...named, background: named.background?.[0], blur: Object.keys(blur).length ? blur : undefined };
}
