// The files of a brief, and what each is for.
//
// An entry has a `name`, `roles` that are keys of front matter, and perhaps `image`. It has an `id` if its bytes wait in
// this browser, a `sha` if a job on the board has them, and neither if it is a web address.

import { call, request } from "./api.js";
import { action, attempt, button, choice, errorLine } from "./controls.js";
import { ask } from "./dialog.js";
import { el, fill } from "./dom.js";
import { forgetFile, keepFile, recallFile } from "./drafts.js";
import { dropzone } from "./dropzone.js";
import { t } from "./language.js";
import { regionPicker } from "./regions.js";
import { showTaken } from "./taken.js";

const NAMED_IN_NOTICE = 10;

const documentRoles = () => ({
  sources: t("Source"),
  private: t("Private source"),
  superseded: t("Outdated source"),
  speaker_notes: t("Source, with speaker's notes"),
  hidden: t("Source, with hidden parts"),
  voice: t("Sample of the voice"),
  previous: t("Earlier article"),
  rules: t("House style"),
});
const imageRoles = () => ({
  images: t("Photo"),
  mask: t("Mask"),
  background: t("Background"),
  sources: t("Scan, or picture among the sources"),
});

export const isPhoto = (entry) => entry.roles[0] === "images";
export const hasUsualRole = (entry) => entry.roles[0] === (entry.image ? "images" : "sources");

/** Of a list of [name, file], the `usable` as [name, file, is an image], and a `notice` that names the others. */
export async function sorted(found) {
  const kinds = await call("POST", "files/kinds", { names: found.map(([name]) => name) });
  const isUsable = (_, n) => ["document", "image"].includes(kinds[n]);
  const others = found.filter((each, n) => !isUsable(each, n)).map(([name]) => name);
  const named = [...others.slice(0, NAMED_IN_NOTICE), ...(others.length > NAMED_IN_NOTICE ? ["…"] : [])];
  return {
    usable: found.map((each, n) => [...each, kinds[n] === "image"]).filter(isUsable),
    notice: named.length ? t("Left out, as Pressroom does not read such files: {0}", named.join(t(", "))) : "",
  };
}

/** The bytes of an entry. `job` is the one that holds those with a `sha`. */
export async function bytesOf({ name, id, sha }, job) {
  if (sha) return (await request("GET", `jobs/${job}/files/${sha}`)).blob();
  const file = await recallFile(id);
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error(t("{0} has changed or moved since you chose it. Choose it again.", name));
  }
  return file;
}

/** Edits `draft.files`, and calls `changed` after each change. `taken` may claim a file for something else. */
export function fileList(draft, changed, taken) {
  const [list, leftOut, errors] = [el("ul.files"), el("p.notice", { role: "status" }), errorLine()];
  const about = t("Documents, slides, spreadsheets, web pages, source code and images");
  const zone = dropzone(t("Drop sources and photos here, or choose files"), about, (found) =>
    attempt(zone, errors, () => add(found)),
  );

  function update() {
    changed();
    fill(list, draft.files.map(row));
  }

  async function add(found) {
    const { usable, notice } = await sorted(found);
    fill(leftOut, notice);
    for (const [name, file, image] of usable) if (!(await taken(name, file))) await place(name, file, image);
    update();
  }

  async function place(name, file, image) {
    const stamp = `${file.size} ${file.lastModified}`;
    const namesake = draft.files.find((entry) => entry.name === name);
    if (namesake?.stamp === stamp) return;
    const bytes = { id: await keepFile(file), sha: undefined, stamp };
    if (namesake && (await isReplaced(namesake))) Object.assign(namesake, bytes);
    else
      draft.files.push({ name: unusedName(name, draft.files), image, roles: [image ? "images" : "sources"], ...bytes });
  }

  function row(entry) {
    const { name } = entry;
    const roles = choice(Object.entries(entry.image ? imageRoles() : documentRoles()), entry.roles[0]);
    roles.ariaLabel = t("What {0} is", name);
    roles.onchange = () => {
      entry.roles = [roles.value];
      update();
      list.children[draft.files.indexOf(entry)].querySelector("select").focus();
    };
    const remove = () => {
      draft.files.splice(draft.files.indexOf(entry), 1);
      if (entry.id) forgetFile(entry.id);
      update();
      zone.querySelector("input").focus();
    };
    const read = async () => showTaken(name, await bytesOf(entry, draft.like), entry.roles[0]);
    const hidden = entry.regions?.length;
    const tool =
      entry.image && entry.roles[0] !== "sources"
        ? isPhoto(entry) &&
          action(hidden ? t("Hidden regions: {0}", hidden) : t("Hide a region"), errors, () => mark(entry), "quiet")
        : (entry.id || entry.sha) && action(t("See what is read"), errors, read, "quiet");
    const fresh = draft.like && entry.id && el("small", " ", t("new"));
    return el(
      "li",
      el("span", name, fresh),
      roles,
      tool,
      button("×", remove, "quiet", { "aria-label": t("Remove {0}", name) }),
    );
  }

  async function mark(entry) {
    const regions = structuredClone(entry.regions ?? []);
    const fields = await regionPicker(await bytesOf(entry, draft.like), regions);
    const work = () => {
      entry.regions = regions;
      update();
    };
    ask({ title: t("Hide a region"), wide: true, fields, label: t("Done"), work });
  }

  fill(list, draft.files.map(row));
  return { node: el("div.stack", zone, leftOut, list, errors), update };
}

/** A namesake takes the place of a job's file, or of one that has changed on disk. Any other stands beside it. */
const isReplaced = async (entry) =>
  Boolean(entry.sha) ||
  bytesOf(entry).then(
    () => false,
    () => true,
  );

function unusedName(name, entries) {
  let unused = name;
  for (let n = 2; entries.some((entry) => entry.name === unused); n++)
    unused = name.replace(/(\.[^./]*)?$/, ` (${n})$1`);
  return unused;
}
