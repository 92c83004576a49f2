// Requests to the line. A token is asked for only when the server wants one, and is kept for this tab alone.

import { el, field, hint, modal } from "./dom.js";
import { number, t } from "./language.js";
import { said } from "./server-words.js";

const CALL_PATIENCE_MS = 30_000;
const asking = {};

function askForToken(role, wasRefused) {
  const input = el("input", { name: "token", type: "password", required: true, pattern: "\\s*[!-~]+\\s*", dir: "ltr" });
  // Requests that are refused together share one question.
  asking[role] ??= modal(t(`token.${role}`), [hint(t(wasRefused ? "tokenRefused" : `tokenNeeded.${role}`)), field(t("token"), input)], {
    action: t("continue"),
    submit: ({ token }) => sessionStorage.setItem(role, token.trim()),
  }).finally(() => delete asking[role]);
  return asking[role];
}

async function send(method, path, body, token, signal) {
  const headers = { ...(body && { "Content-Type": "application/json" }), ...(token && { Authorization: `Bearer ${token}` }) };
  try {
    return await fetch(`v1/${path}`, { method, headers, body: body && JSON.stringify(body), signal });
  } catch {
    throw new Error(t("unreachable"));
  }
}

async function checked(response) {
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const { status } = response;
  throw Object.assign(new Error(typeof detail === "string" ? said(detail) : t("refused", { status: number(status) })), { status });
}

/** The operator's token opens everything, so one sign-in serves every view. */
const tokenFor = (role) => sessionStorage.getItem("operator") ?? sessionStorage.getItem(role);

export class SignedOut extends Error {}

async function sendAs(role, method, path, body) {
  for (;;) {
    const token = tokenFor(role);
    const response = await send(method, path, body, token);
    if (response.status !== 401) return checked(response);
    if (token !== tokenFor(role)) continue; // it was replaced meanwhile
    sessionStorage.removeItem(token === sessionStorage.getItem("operator") ? "operator" : role);
    if (!(await askForToken(role, Boolean(token)))) throw new SignedOut(t(`signedOut.${role}`));
  }
}

export const signIn = (token) => sessionStorage.setItem("operator", token);
export const isSignedIn = () => sessionStorage.getItem("operator") != null;
export const signOut = () => sessionStorage.removeItem("operator");

const client = (request) => ({
  get: async (path) => (await request("GET", path)).json(),
  post: async (path, body = {}) => (await request("POST", path, body)).json(),
  erase: (path) => request("DELETE", path),
  file: async (path) => (await request("GET", path)).blob(),
});

export const caller = client((...request) => sendAs("caller", ...request));
export const callersToken = () => tokenFor("caller");
export const operator = client((...request) => sendAs("operator", ...request));

/** A stored call may have a slot that the file has since lost. */
function labelled(task) {
  const other = (slot) => (slot === "call_back" ? { label: t("callBackNumber"), kind: "digits" } : { label: slot });
  const partOf = (slot) => [...task.slots, ...task.fields].find(({ name }) => name === slot) ?? other(slot);
  return { ...task, partOf, labelOf: (slot) => partOf(slot).label };
}

/** The line's name, language and tasks, from whichever route the view's token opens. `about` gives a task, or else the line. */
export async function describeLine(asCaller = false) {
  const line = labelled(await (asCaller ? caller.get("line") : operator.get("operator/line")));
  if (!line.tasks.length) return { ...line, about: () => line };
  const between = labelled({ ...line, slots: [{ name: "task", get label() { return t("taskSlot"); } }] });
  // A stored call may have a task that the file has since lost.
  const named = (name) => labelled(line.tasks.find((task) => task.name === name) ?? { name, label: name, slots: [], fields: [] });
  return { ...line, about: (name) => (name ? named(name) : between) };
}

/** Requests about one call, under the token that it came with. */
export const within = ({ call, token }) =>
  client(async (method, path, body) =>
    checked(await send(method, `calls/${call}${path}`, body, token, AbortSignal.timeout(CALL_PATIENCE_MS))));
