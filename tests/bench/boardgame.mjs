// The same gunfight on boardgame.io, in memory: server dice, a secret counter, and a view for each player.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const GM = "0";

const sheet = (id) => ({
  name: `Character ${id}`,
  hp: 100000,
  attributes: { vigor: 50, dexterity: 60, insight: 55, charisma: 40, luck: 45 },
  skills: { shooting: 60, perception: 55, fighting: 40, stealth: 35, first_aid: 30 },
  talents: ["Balística", "Callejeo"],
  colt: { name: "Colt", damage: "1d3", capacity: 7, range: 15, status: "ready" },
});

function roll({ G, playerID, random }, trait, modifier) {
  const face = random.Die(100);
  const target = G.characters[`pc${playerID}`].skills[trait] + modifier;
  G.last = { character: `pc${playerID}`, trait, face, target, success: face <= target };
  return G.last;
}

function shoot(context, target, distance) {
  const { G, playerID, random } = context;
  const id = `pc${playerID}`;
  const { colt } = G.characters[id];
  if (colt.status === "empty") {
    colt.status = "ready";
    G.dry[id] = false;
  } else if (G.dry[id]) {
    colt.status = "empty";
    G.last = { character: id, clicked: true };
    return;
  }
  const { success } = roll(context, "shooting", distance > colt.range ? -10 : 0);
  if (success) G.characters[target].hp -= random.Die(3);
  G.dry[id] = random.Die(10) + random.Die(10) >= 15;
  if (G.dry[id] && success) colt.status = "empty";
}

function playerView({ G, playerID }) {
  if (playerID === GM) return G;
  const seen = Object.entries(G.characters).map(([id, own]) => [id, id === `pc${playerID}` ? own : { name: own.name }]);
  return { characters: Object.fromEntries(seen), last: G.last };
}

const gunfight = {
  name: "gunfight",
  disableUndo: true,
  setup: () => ({
    characters: Object.fromEntries(["pc1", "pc2", "pc3", "pc4", "pc5", "npc0"].map((id) => [id, sheet(id)])),
    dry: {},
    last: null,
  }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { shoot, check: (context, trait) => void roll(context, trait, 0) },
  playerView,
};

// Its own `run` listens on every interface.
const { app, db } = Server({ games: [gunfight], origins: [] });
await db.connect();
app.listen(Number(process.argv[2]), "127.0.0.1");
