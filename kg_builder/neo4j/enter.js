// Fills Neo4j Browser's storage, keeping what the user has saved there, and goes on to Browser.
function enter({ login, style, folder, queries }) {
  const update = (name, empty, change) => {
    const key = `neo4j.${name}`;
    localStorage.setItem(key, JSON.stringify(change(JSON.parse(localStorage.getItem(key)) ?? empty)));
  };
  const id = "$$discovery";
  const connection = { ...login, id, name: id, type: "bolt", authEnabled: true, authenticationMethod: "NATIVE" };
  const favourites = queries.map((content, index) => ({ id: `${folder.id}-${index}`, folder: folder.id, content }));
  const replaced = (items, ours) => [...ours, ...items.filter((item) => !ours.some((own) => own.id === item.id))];

  update("connections", {}, () => ({ allConnectionIds: [id], connectionsById: { [id]: connection } }));
  update("grass", {}, (saved) => {
    for (const [selector, rule] of Object.entries(style)) {
      saved[selector] = { ...rule, ...saved[selector], "font-size": rule["font-size"] }; // which suits this course
    }
    return saved;
  });
  update("folders", [], (saved) => replaced(saved, [folder]));
  update("documents", [], (saved) => replaced(saved, favourites));
  // With autoComplete, Browser would add every weak edge between the concepts shown.
  const settings = { autoComplete: false, allowCrashReports: false, allowUserStats: false };
  update("settings", {}, (saved) => ({ ...settings, ...saved, initCmd: queries[0] }));
  location.replace("./");
}
