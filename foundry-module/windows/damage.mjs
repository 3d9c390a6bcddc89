/** A damaged table gets no backups, so a GM who plays only in Foundry has to hear of it there. */

import { notify, say } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";

export function announceDamage() {
  /** @type {WeakSet<object>} */
  const followed = new WeakSet();
  let announced = false;
  connection.watch(() => {
    const { client } = connection;
    if (client?.role !== "gm" || followed.has(client)) return;
    followed.add(client);
    const follow = () => client.post({ type: "follow_presence", id: "presence" });
    client.on("welcome", follow);
    client.on("frame", (frame) => {
      if (frame.type !== "presence") return;
      if (frame.damaged && !announced) notify("error", say("damaged"), { permanent: true });
      announced = Boolean(frame.damaged);
    });
    follow();
  });
}
