// What a company's site loads with its one tag: a button that opens the customer's page in a frame.
// The server puts it in a block, with the line's language filled in. A shadow root keeps the site's styles and these apart.

const WORDS = { en: ["Chat with us", "Close the chat", "ltr"], fa: ["گفت‌وگو با ما", "بستن گفت‌وگو", "rtl"] };
const STYLES = `
  :host { all: initial; }
  div { position: fixed; z-index: 2147483000; inset-block-end: 12px; inset-inline-end: 12px; display: flex; flex-direction: column-reverse; align-items: end; gap: 10px; }
  button { min-height: 48px; padding: 0 22px; border: 0; border-radius: 24px; background: #0f766e; color: #fff; font: 600 16px system-ui, Vazirmatn, "Noto Sans Arabic", Tahoma, sans-serif; cursor: pointer; }
  button:focus-visible { outline: 3px solid #0f766e; outline-offset: 2px; }
  iframe { width: min(400px, 100vw - 24px); height: min(620px, 100dvh - 82px); border: 0; border-radius: 14px; }
  button, iframe { box-shadow: 0 4px 24px #0004; }
`;
const [OPEN, PASS] = ["sokhan-chat-open", "sokhan-chat-pass"];

const language = "$language";
const address = new URL("chat", document.currentScript.src);
const [opening, closing, dir] = WORDS[language] ?? WORDS.en;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const [host, corner] = [make("div"), make("div", { dir, lang: language })];
const button = make("button", { type: "button", onclick: () => show(frame.hidden, true) });
const frame = make("iframe", { title: opening, allow: "microphone" });

/** The frame is loaded only once it is wanted, as that starts a chat. */
const show = (open, focusing) => {
  if (open && !frame.src) frame.src = `${address}#${sessionStorage.getItem(PASS) ?? ""}`;
  frame.hidden = !open;
  Object.assign(button, { textContent: open ? closing : opening, ariaExpanded: String(open) });
  if (focusing) (open ? frame : button).focus();
  sessionStorage.setItem(OPEN, open ? "yes" : ""); // so that it follows the visitor from page to page
};

const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES);
host.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
corner.append(button, frame);
host.shadowRoot.append(corner);
addEventListener("message", ({ source, data }) => {
  if (source !== frame.contentWindow) return;
  if (data === "close") show(false, true);
  else sessionStorage.setItem(PASS, data.pass);
});

const attach = () => {
  document.body.append(host);
  show(Boolean(sessionStorage.getItem(OPEN)), false);
};
if (document.body) attach();
else addEventListener("DOMContentLoaded", attach);
