/** Diagnose's checks of the map, on an actor and tokens that are made for the purpose and that nobody else is shown. */

import { mirrored, PACKAGE, underSystem } from "../base/package.mjs";
import { sightIsBlocked } from "../base/versions.mjs";
import { actorOf, barOf, tokensOf } from "../connection/ties.mjs";
import { blankImage, storeFile } from "../sync/faces.mjs";
import { TRIAL } from "../sync/ledger.mjs";
import { dropActor } from "../sync/placing.mjs";
import { isSurprised, STATUSES, showSurprise } from "../sync/statuses.mjs";

/** @typedef {(cleanUp: () => unknown) => void} Later Takes what is to be done when a check ends, however it ends. */

const NAME = "Recámara";

/**
 * @param {Later} later
 * @param {object} [more]
 */
async function trialActor(later, more) {
  const _id = TRIAL + foundry.utils.randomID().slice(TRIAL.length);
  later(() => game.actors.get(_id)?.delete(mirrored()));
  const flags = { core: { sheetClass: `${PACKAGE}.RecamaraSheet` } };
  const [type] = Actor.TYPES.filter((each) => each !== "base");
  await Actor.create({ _id, name: NAME, type, flags, ...more }, { keepId: true });
  const actor = /** @type {Actor.Stored} */ (game.actors.get(_id));
  later(() => Promise.all(tokensOf(actor).map((token) => token.delete(mirrored()))));
  return actor;
}

/** Just inside the map, which may have a margin. */
const corner = () => ({ x: (canvas.dimensions?.sceneX ?? 0) + 1, y: (canvas.dimensions?.sceneY ?? 0) + 1 });

/**
 * @param {Later} later
 * @param {Scene.Implementation} scene
 */
async function trialToken(later, scene) {
  const [_id, actor] = [foundry.utils.randomID(), await trialActor(later)];
  later(() => scene.tokens.get(_id)?.delete(mirrored()));
  const data = { _id, name: NAME, actorId: actor.id, actorLink: false, hidden: true, ...corner() };
  await scene.createEmbeddedDocuments("Token", [data], { ...mirrored(), keepId: true });
  return /** @type {TokenDocument.Implementation} */ (scene.tokens.get(_id));
}

/** @type {Record<string, (later: Later) => Promise<boolean>>} */
export const TRIALS = {
  async actors(later) {
    const _id = foundry.utils.randomID();
    later(() => game.folders.get(_id)?.delete());
    await Folder.create({ _id, name: NAME, type: "Actor" }, { keepId: true });
    const actor = await trialActor(later, { folder: _id });
    const asPlayers = !underSystem() || Boolean(actor.prototypeToken.actorLink && barOf(actor));
    return actor._source.folder === _id && asPlayers;
  },

  async sheet(later) {
    const actor = await trialActor(later);
    const sheet = /** @type {foundry.applications.api.ApplicationV2} */ (actor.sheet);
    later(() => sheet.close());
    await sheet.render({ force: true });
    await actor.sortRelative({ updateData: { folder: null }, target: null, siblings: [] });
    return Boolean(sheet.element.querySelector(".recamara-identity"));
  },

  async statuses(later) {
    const known = Object.values(CONFIG.statusEffects).map(({ id }) => id);
    if (!STATUSES.every((id) => known.includes(id))) return false;
    const actor = await trialActor(later);
    await showSurprise(actor, true);
    const shown = isSurprised(actor);
    await showSurprise(actor, false);
    return shown && !isSurprised(actor);
  },

  /** Foundry deletes no file, so this one is always the same, and ends as one blank pixel. */
  async faces() {
    const widthStored = async (/** @type {number} */ width) => {
      const src = await storeFile("diagnose.png", await blankImage("image/png", width));
      return (await createImageBitmap(await (await fetch(src, { cache: "no-store" })).blob())).width;
    };
    return (await widthStored(2)) === 2 && (await widthStored(1)) === 1;
  },
};

/** @type {Record<string, (later: Later, scene: Scene.Implementation) => Promise<boolean>>} */
export const TRIALS_ON_A_SCENE = {
  async drops(later, scene) {
    const actor = await trialActor(later, { prototypeToken: { actorLink: true } });
    await dropActor(actor, new DragEvent("drop", { altKey: true }), corner());
    const [token] = tokensOf(actor);
    return token?.parent === scene && token.hidden;
  },

  async copies(later, scene) {
    const token = await trialToken(later, scene);
    const actor_uuid = `${token.uuid}.Actor.${token.actorId}`;
    return actorOf(/** @type {Wire.CharacterView} */ ({ actor_uuid }))?.token === token;
  },

  async hud(later, scene) {
    const token = await trialToken(later, scene);
    // v13's declarations lack `bind`.
    const hud = /** @type {any} */ (canvas.tokens?.hud);
    later(() => hud.close());
    await hud.bind(token.object);
    return [".col.left", ".col.right"].every((column) => hud.element.querySelector(column));
  },

  /** Ten spaces across, which on a grid of hexagons is only roughly so. */
  async distances(later, scene) {
    const token = await trialToken(later, scene);
    const from = token.getCenterPoint();
    const ends = [from, { ...from, x: from.x + 10 * scene.grid.size }];
    const spaces = (canvas.grid?.measurePath(ends, {}).distance ?? 0) / scene.grid.distance;
    return Math.abs(spaces - 10) < 3 && typeof sightIsBlocked(scene, [token], ends) === "boolean";
  },
};
