/** The quiz pays for knowing and not for luck, so its shuffle need not be one that can be checked. */
export const randomBelow = (bound: number) => Math.floor(Math.random() * bound);
