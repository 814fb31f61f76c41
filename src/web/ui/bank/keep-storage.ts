// `navigator.storage` exists only on https and on localhost.

/** Asks the browser not to delete this site's storage by itself, and tells whether it agreed. */
export async function askToKeepStorage(): Promise<boolean> {
  return (await navigator.storage?.persist().catch(() => false)) ?? false;
}

export async function isStorageKept(): Promise<boolean> {
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
