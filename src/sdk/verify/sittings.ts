/** A player in one hand or round. A sitting is one stay in one seat, and a table numbers its sittings as they begin. */
interface Sitter {
  readonly name: string;
  readonly sitting: number;
}

/** Follows who is who through a log, so that one hand cannot give a player's cards or winnings to another. */
export class Sittings {
  readonly #names = new Map<number, string>();

  /** Takes the next hand's players. `mayRename` is for tables at which a player can change their name while seated. */
  problemWith(players: readonly Sitter[], mayRename = false): string | undefined {
    const renamed = players.flatMap(({ name, sitting }) => {
      const before = this.#names.get(sitting) ?? name;
      return before === name ? [] : [{ name, before }];
    });
    for (const { name, sitting } of players) this.#names.set(sitting, name);
    const wrong = renamed.find(({ name }) => !mayRename || renamed.some(({ before }) => before === name));
    return wrong && `The player who sat down as ${wrong.before} is called ${wrong.name} here.`;
  }
}
