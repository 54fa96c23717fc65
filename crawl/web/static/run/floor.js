// What a click on the map does during a game.

import { LevelMap } from "../common/map.js";
import { roomLine } from "../common/room.js";
import { address } from "../common/server.js";
import { span } from "../common/words.js";
import { openDossier } from "./dossier.js";

const NEAR = 21; // pixels to the square

const onlyLooks = (event) => event.type === "contextmenu" || event.shiftKey;

export function gameMap(table, scene) {
  const canWalk = (room) => room.walk !== null && !table.game.asks;
  return new LevelMap({
    near: () => NEAR,
    tile: (name) => address(`game/tile/${name}`, { game: table.name }),
    dress: (room) => ({ unseen: !room.seen, open: canWalk(room) }),
    hint: (room) => `${roomLine(room)} · ${canWalk(room) ? `click to go (${span(room.walk)}), right-click to read` : "click to read"}`,
    room(room, event) {
      if (canWalk(room) && !onlyLooks(event)) table.play(table.forGroup(`go ${room.id}`));
      else scene.peek(room.id);
    },
    token(token, event) {
      const foe = table.game.fight?.order.some((one) => one.name === token.name && one.foe);
      if (foe && !onlyLooks(event)) table.play(`attack ${token.name}`);
      else openDossier(table, token.name);
    },
    square: (name) => table.play(`move ${name}`),
  });
}
