// Nobody can scroll a TV, so its sheet shows the latest rounds that fit whole.

import { $, $$ } from "./common.js";
import { follow } from "./live.js";

const MOST_ROUNDS = 20;

function fitSheet() {
  const paper = $("#sheet .paper");
  const rounds = $$("#sheet tbody tr");
  rounds.forEach((round, at) => (round.hidden = at < rounds.length - MOST_ROUNDS));
  for (const round of rounds.slice(-MOST_ROUNDS, -1)) round.hidden = paper.scrollHeight > paper.clientHeight;
}

addEventListener("resize", fitSheet);
follow(fitSheet);
