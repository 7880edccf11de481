// What a person has typed or chosen and not yet sent. It outlasts a reload, Back and Escape.

const PREFIX = "draft ";
const FILE_LIFE_MS = 7 * 24 * 3600 * 1000; // a closed window leaves its files behind

// Each window has its own text, so that two never mix theirs.
export const recall = (key) => JSON.parse(sessionStorage.getItem(PREFIX + key));

export function keep(key, draft) {
  sessionStorage.setItem(PREFIX + key, JSON.stringify(draft));
  dispatchEvent(new Event("drafts"));
}

export function forget(key) {
  sessionStorage.removeItem(PREFIX + key);
  dispatchEvent(new Event("drafts"));
}

const settled = (asked) =>
  new Promise((resolve, reject) => Object.assign(asked, { onsuccess: () => resolve(asked.result), onerror: reject }));

const opening = indexedDB.open("drafts");
opening.onupgradeneeded = () => opening.result.createObjectStore("files");
const database = settled(opening);
const inStore = async (use) => settled(use((await database).transaction("files", "readwrite").objectStore("files")));

// A browser may refuse to store a file. It then lasts as long as the page does.
const chosen = new Map();
const ignore = () => {};

/** Returns the id to recall it by. Ids sort by age. */
export async function keepFile(file) {
  const id = `${Date.now()} ${Math.random()}`;
  chosen.set(id, file);
  await inStore((files) => files.put(file, id)).catch(ignore);
  return id;
}

export const recallFile = async (id) => chosen.get(id) ?? inStore((files) => files.get(id)).catch(ignore);

export async function forgetFile(id) {
  chosen.delete(id);
  await inStore((files) => files.delete(id)).catch(ignore);
}

export async function forgetEverything() {
  sessionStorage.clear();
  chosen.clear();
  await inStore((files) => files.clear()).catch(ignore);
}

inStore((files) => files.delete(IDBKeyRange.upperBound(`${Date.now() - FILE_LIFE_MS}`))).catch(ignore);
