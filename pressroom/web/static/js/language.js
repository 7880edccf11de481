// The language of the page's own words. English is the key to each of them.

import { chinese } from "./zh-TW.js";

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag))?.startsWith("zh") ? "zh-TW" : "en";

export let language = localStorage.getItem("language") ?? preferred;

export function switchLanguage() {
  language = language === "en" ? "zh-TW" : "en";
  localStorage.setItem("language", language);
}

export function t(english, ...values) {
  return ((language === "zh-TW" && chinese[english]) || english).replace(/\{(\d)\}/g, (_, n) => values[n]);
}

const OFFERED = ["en", "zh-TW", "zh-CN", "ja", "de", "fr", "es", "pt", "it", "nl"]; // a brief can ask for any other

export const languageName = (tag) => new Intl.DisplayNames(language, { type: "language" }).of(tag);
export const languageOptions = () => OFFERED.map((tag) => [tag, languageName(tag)]);

export const count = (number) => number.toLocaleString(language);
export const dollars = (cost) => (cost == null ? "–" : `$${cost.toFixed(4)}`);
export const seconds = (time) => t("{0} s", time.toFixed(time < 10 ? 2 : 0));
export const moment = (at) => new Date(at * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
