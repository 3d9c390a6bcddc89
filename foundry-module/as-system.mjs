/** The game system's entry: two types of actor, whose data is only the hit point bar. The sheet is the server's. */

import { start } from "./main.mjs";

/**
 * An NPC's tokens are left as Foundry makes them: unlinked, so that each is someone else, and with no bar.
 * @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Actor.Implementation>}
 */
class NpcData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    const { NumberField, SchemaField } = foundry.data.fields;
    const points = () => new NumberField({ required: true, nullable: false, integer: true, min: 0, initial: 0 });
    return { hp: new SchemaField({ value: points(), max: points() }) };
  }
}

class CharacterData extends NpcData {
  /**
   * A duplicate or an import brings token settings of its own, which stand.
   * @override
   * @param {any} data
   */
  async _preCreate(data) {
    const prototypeToken = {
      actorLink: true,
      sight: { enabled: true },
      disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY,
      displayBars: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
      ...data.prototypeToken,
    };
    this.parent.updateSource({ prototypeToken });
  }
}

Hooks.once("init", () => {
  const bars = { bar: ["hp"], value: [] };
  Object.assign(CONFIG.Actor.dataModels, { character: CharacterData, npc: NpcData });
  Object.assign(CONFIG.Actor, { defaultType: "character", trackableAttributes: { character: bars, npc: bars } });
  CONFIG.Combat.initiative.decimals = 0;
  start();
});
