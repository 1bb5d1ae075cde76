// The live camera, with the tray's outline to drag. Places are pixels of the camera's full frame.

import { $, $$, ask, onClick, toast } from "./common.js";

const FRAME_MS = 200;
const TRAY_MS = 1000;
const GRAB_PX = 40;
const HANDLE_PX = 7;

const overlay = $("#overlay");
let size = [1, 1];
let corners = [];
let edited = false;
let held = -1;

const scale = () => size[0] / overlay.getBoundingClientRect().width;

function shape(tag, attributes, text = "") {
  const element = document.createElementNS(overlay.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function drawOutline() {
  $("#outline").setAttribute("points", corners.join(" "));
  // Handles are moved, not replaced: a finger's drag would end with the element that it began on.
  if ($$("#handles circle").length !== corners.length) $("#handles").replaceChildren(...corners.map(() => shape("circle", {})));
  $$("#handles circle").forEach((handle, at) => {
    for (const [name, value] of Object.entries({ cx: corners[at][0], cy: corners[at][1], r: HANDLE_PX * scale() })) {
      handle.setAttribute(name, value);
    }
  });
  $("#save").disabled = !edited;
}

function showTray(tray) {
  const advice = tray.text ? [tray.text] : tray.advice.length ? tray.advice : ["The picture looks good."];
  if ($("#advice").textContent !== advice.join("")) {
    $("#advice").replaceChildren(...advice.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  }
  if (!tray.size) return;
  size = tray.size;
  overlay.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  const label = ({ x, y, size: side, face, sure }) =>
    shape("text", { x, y: y - 0.8 * side, "font-size": 15 * scale(), class: sure ? "" : "unsure" }, sure ? face : `${face}?`);
  $("#seen").replaceChildren(...tray.dice.map(label));
  const inset = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]].map(([x, y]) => [x * size[0], y * size[1]]);
  if (!edited && held < 0) corners = tray.outline ?? inset;
  drawOutline();
}

function place({ clientX, clientY }) {
  const box = overlay.getBoundingClientRect();
  const within = (value, limit) => Math.min(Math.max(value * scale(), 0), limit - 1);
  return [within(clientX - box.left, size[0]), within(clientY - box.top, size[1])];
}

overlay.addEventListener("pointerdown", (event) => {
  const [x, y] = place(event);
  const gaps = corners.map((corner) => Math.hypot(corner[0] - x, corner[1] - y));
  const nearest = Math.min(...gaps);
  held = nearest <= GRAB_PX * scale() ? gaps.indexOf(nearest) : -1;
  if (held >= 0) overlay.setPointerCapture(event.pointerId);
});
overlay.addEventListener("pointermove", (event) => {
  if (held < 0) return;
  corners[held] = place(event);
  edited = true;
  drawOutline();
});
overlay.addEventListener("lostpointercapture", () => (held = -1));

async function change(method, body) {
  const reply = await ask(method, "/setup/tray", body);
  toast(reply);
  if (reply.ok) edited = false;
  drawOutline();
}
onClick("#save", () => change("PUT", { outline: corners }));
onClick("#find", () => change("DELETE"));

// Each waits for its last answer, so that a slow Pi is never asked for more than it can give.
async function repeat(job, ms) {
  for (;;) {
    if (!document.hidden) await job().catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, ms));
  }
}

repeat(async () => showTray(await ask("GET", "/setup/tray")), TRAY_MS);
repeat(() => {
  $("#frame").src = `/setup/frame.jpg?${Date.now()}`;
  return $("#frame").decode();
}, FRAME_MS);
