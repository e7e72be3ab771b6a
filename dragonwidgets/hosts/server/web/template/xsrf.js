// Voilà ends a tab's kernel with a request that the server refuses without this cookie.
if (!/(^|; )_xsrf=/.test(document.cookie)) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `_xsrf=${token}; path=/; SameSite=Lax${secure}`;
}
