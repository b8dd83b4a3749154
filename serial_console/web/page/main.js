// Joins the line to the Teletype and the display, and works the switches in the header.

import { Connection } from "./connection.js";
import { Display } from "./display.js";
import { Typewriter } from "./typewriter.js";

/** @import {Choice, Hello, Message} from "./types.js" */

const BELL = "\x07";
const CANCEL_LINE = "\x15";
const STILL_PRINTING_MS = 500;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
const viewButtons = [...find("#views").querySelectorAll("button")];

const typewriter = new Typewriter(find("#typewriter"), sendKeys);
const display = new Display(find("#display"), answer);
const connection = new Connection({ print, take, drop });
let printingTimer = 0;

/** @param {string} keys */
function sendKeys(keys) {
  const ends = ["\r", CANCEL_LINE].map((key) => keys.lastIndexOf(key));
  const line = (Math.max(...ends) < 0 ? (sessionStorage.typed ?? "") : "") + keys.slice(Math.max(...ends) + 1);
  sessionStorage.typed = [...line].reduce((text, key) => (key === "\x7f" ? text.slice(0, -1) : key < " " ? text : text + key), "");
  connection.send(keys);
}

/**
 * Type a button's answer. Anything half typed is cancelled first, or it would become part of the answer.
 * @param {Pick<Choice, "lines" | "prints">} choice
 */
function answer({ lines, prints }) {
  if (prints) showPaper();
  sendKeys((sessionStorage.typed ? CANCEL_LINE : "") + lines.map((line) => `${line}\r`).join(""));
}

/** @param {string} paper */
function print(paper) {
  typewriter.print(paper);
  if (paper.includes(BELL)) showPaper();
  display.setPrinting(true);
  clearTimeout(printingTimer);
  printingTimer = setTimeout(() => display.setPrinting(false), STILL_PRINTING_MS);
}

/** @param {Message} message */
function take({ hello, baud, scene, question, replay }) {
  if (hello) begin(hello);
  if (baud !== undefined) {
    typewriter.setBaud(baud);
    for (const option of speed.options) option.selected = option.text === `${baud} baud`;
  }
  if (scene !== undefined) display.setScene(scene);
  if (replay !== undefined) display.setReplay(replay);
  if (question !== undefined) display.setQuestion(question);
  if (question?.prompt && !(question.choices || question.placing || question.moving)) showPaper();
}

/** @param {Hello} hello */
function begin({ paper, columns, watching, speeds }) {
  find("#notice").hidden = true;
  typewriter.restore(paper, columns, watching);
  typewriter.setConnected(true);
  display.setWatching(watching);
  display.setConnected(true);
  speed.replaceChildren(...speeds.map(({ baud, key }) => new Option(`${baud} baud`, key)));
  speed.hidden = !speeds.length;
}

/**
 * @param {string} sentence
 * @param {boolean} canTakeOver
 */
function drop(sentence, canTakeOver) {
  if (find("#notice span").textContent !== sentence) find("#notice span").textContent = sentence;
  find("#notice button").hidden = !canTakeOver;
  find("#notice").hidden = false;
  typewriter.setConnected(false);
  display.setConnected(false);
}

/** @param {string} view */
function setView(view) {
  document.body.dataset.view = sessionStorage.view = view;
  for (const button of viewButtons) button.ariaPressed = String(button.value === view);
}

function showPaper() {
  if (document.body.dataset.view === "board") setView("both");
}

/** @param {boolean} on */
function setSound(on) {
  find("#sound").ariaPressed = localStorage.sound = String(on);
  typewriter.setMuted(!on);
}

for (const button of viewButtons) button.onclick = () => setView(button.value);
find("#sound").onclick = () => setSound(find("#sound").ariaPressed !== "true");
find("#notice button").onclick = () => connection.open(true);
speed.onchange = () => connection.send(speed.value);
setView(sessionStorage.view ?? "both");
setSound(localStorage.sound !== "false");
connection.open();
