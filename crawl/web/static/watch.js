// The players' view. It only listens.

import { fill, h } from "./common/dom.js";
import { LevelMap } from "./common/map.js";
import { offAir } from "./common/notices.js";
import { standings, turnOrder, vitals } from "./common/people.js";
import { clockFace, storyList, tally, tellStory, verdict } from "./common/programme.js";
import { follow } from "./common/server.js";

const STORY_LINES = 40;

const page = document.getElementById("page");
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
const map = new LevelMap({ tile: (name) => `tile/${name}`, near: () => 1.5 * rem() });
const [top, order, caption, party, scores] = ["header.top", "div.order", "div.caption", "section#party", "section#scores"].map((part) => h(part));
const story = storyList();
const screen = h("div.watch", top, h("main.stage", order, map.element, caption), h("aside", party, scores, story));
let game = null;

function drawTop(lineIsUp) {
  screen.classList.toggle("cut-off", !lineIsUp);
  if (!game) return;
  fill(top, tally(game, lineIsUp), h("div.titles", h("h1", game.title), h("small", `${game.mode} · ${game.side}`)), clockFace(game));
}

function draw(picture) {
  if (picture.error) return fill(page, offAir("Please stand by", picture.error));
  game = picture;
  if (!screen.isConnected) fill(page, screen);
  document.title = `${game.title} · ${game.side}`;
  drawTop(true);
  fill(order, game.fight && turnOrder(game.fight));
  caption.classList.toggle("verdict", game.over);
  fill(caption, game.over ? verdict(game) : game.room && [h("h2", game.room.name), !game.fight && h("p", game.room.description)]);
  fill(party, game.party.map((one) => h("div.vitals", { is: { [one.status]: true } }, vitals(one))));
  fill(scores, h("h3.label", "Standings", h("span", game.seats ? `${game.seats} seats home · ${game.unit}` : game.unit)), standings(game));
  tellStory(story, game.story.slice(-STORY_LINES));
  map.show(game);
}

fill(page, offAir("Please stand by", "Tuning in…"));
follow("live", draw, drawTop);
