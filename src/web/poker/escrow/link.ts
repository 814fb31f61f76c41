/** The link itself says that a table is escrowed, so its page finds the chain with no service to ask. */
export function escrowLink(table: string): string {
  return new URL(`/poker/#escrow=${table}`, location.href).href;
}

export function escrowedTableIn(fragment: string): string | undefined {
  return /^escrow=(.*)$/.exec(fragment)?.[1];
}
