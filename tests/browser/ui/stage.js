// Evaluated on the server's front page, which it replaces with the panel and a feed.
async ([socketUrl, hello, language]) => {
  const names = ["kit/client/client", "kit/dom", "kit/i18n", "kit/pictures/element", "panel/panel"];
  names.push("screens/cards/cards", "screens/prompts/prompts");
  const ui = Object.assign({}, ...(await Promise.all(names.map((name) => import(`/web/${name}.mjs`)))));
  await ui.loadLanguage(language);
  await new Promise((onload) => {
    const viewport = ui.h("meta", { name: "viewport", content: "width=device-width" });
    document.head.append(viewport, ui.h("link", { rel: "stylesheet", href: "/web/shared.css", onload }));
  });

  const [side, feed] = [ui.h("div"), ui.h("div", { id: "feed", class: "recamara rc-stack" })];
  document.body.replaceChildren(ui.h("main", null, side, feed));
  document.body.style.margin = "0";

  const client = new ui.Client({ open: () => new WebSocket(socketUrl), hello });
  ui.showPictures(client);
  const entries = [];
  client.on("entry", (entry) => {
    entries.push(entry);
    feed.append(ui.entryCard(entry, client) ?? "");
  });
  const facts = { targets: [], measure: null, visibility: "public", obstacle: null, redraws: 0 };
  const panel = ui.mountPanel(side, client, {
    targets: () => facts.targets,
    measure: () => facts.measure,
    visibility: () => facts.visibility,
    obstacle: () => facts.obstacle,
    users: () => ({ ana: "Ana", beto: "Beto" }),
    extras: () => void facts.redraws++,
  });
  window.stage = { ui, client, side, panel, facts, feed, entries };
  await new Promise((resolve) => client.on("status", resolve));
};
