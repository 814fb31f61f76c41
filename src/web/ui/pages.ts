/** The pages that may be linked to. `npm run submission` builds a site with fewer, and replaces this file. */
export const SITE_PAGES: readonly string[] = ['replay', 'poker', 'blackjack', 'bank', 'verify'];
