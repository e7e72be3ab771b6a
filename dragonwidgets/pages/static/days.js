/** Words a date as the pages' Python does: a day and a short month, in Western digits. */
export function dayOf(milliseconds) {
  const { lang } = document.documentElement;
  const format = { day: "numeric", month: "short", numberingSystem: "latn" };
  return new Date(milliseconds).toLocaleString(lang === "en" ? "en-GB" : lang, format);
}
