// The facts at hand for each claim: those that came with the page, and those that a search finds.

import { button, textInput } from "../controls.js";
import { h } from "../dom.js";
import { onEnter } from "../keys.js";

const SEARCH_PAUSE_MS = 150;
const PAGE_SIZE = 9;
const CLAIMS_AHEAD = 10;

export const STILL_LOADING = "The facts are still on their way.";

export class Shelf {
  #known = new Map();
  #asked = new Set();
  /** While the pack is being searched or browsed: { claim, query, size, keys, hasMore }. */
  #search = null;
  /** The claims whose ranked facts have yet to come, and the one that the person is at. */
  #deferred;
  #current;
  #isFetching = false;
  #wantsAll = false;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.#deferred = new Set(bench.assistance.deferred);
    this.fetchAhead = bench.soon(() => this.#fetchAhead(), 0);
    this.find = bench.soon(() => this.#find(), SEARCH_PAUSE_MS);
    for (const { id, facts } of bench.assistance.claims) this.#learn(id, facts);
  }

  /** @param {Claim} claim */
  offered(claim) {
    return this.assistanceFor(claim).facts.map((fact) => fact.key);
  }

  /** @param {Claim} claim */
  assistanceFor(claim) {
    return this.bench.assistance.claims.find(({ id }) => id === claim.id);
  }

  /** @param {Claim} claim */
  isLoading(claim) {
    return this.isDeferred(claim) && !this.isSearching;
  }

  /** @param {Claim} claim */
  isDeferred(claim) {
    return this.#deferred.has(claim.id);
  }

  /** Go on to fetch those of every claim, the nearest first. */
  fetchAll() {
    this.#wantsAll = true;
    this.fetchAhead();
  }

  /**
   * Fetch the facts and earlier matches of this claim and the next few, so that they are there in time.
   * @param {Claim} claim
   */
  approach(claim) {
    this.#current = claim?.id;
    if (this.#due().length) this.fetchAhead();
  }

  #due() {
    const ids = this.bench.assistance.claims.map(({ id }) => id);
    const place = Math.max(ids.indexOf(this.#current), 0);
    const near = ids.slice(Math.max(place - 1, 0), place + CLAIMS_AHEAD);
    const due = near.filter((id) => this.#deferred.has(id));
    return due.length || !this.#wantsAll ? due : [...this.#deferred].slice(0, CLAIMS_AHEAD);
  }

  async #fetchAhead() {
    const due = this.#due();
    if (!due.length || this.#isFetching) return;
    const asked = new URLSearchParams(due.map((id) => ["claim", id]));
    this.#isFetching = true;
    const reply = this.bench.request("GET", `ranked-facts?${asked}`);
    for (const help of await reply.finally(() => (this.#isFetching = false))) {
      Object.assign(this.assistanceFor(help), help);
      this.#learn(help.id, help.facts);
      this.#deferred.delete(help.id);
    }
    if (this.#due().length) this.fetchAhead();
  }

  get isSearching() {
    return Boolean(this.#search?.keys);
  }

  /**
   * The ids of the facts to list: what a search found, or else those offered and those chosen.
   * @param {Claim} claim
   */
  listed(claim, chosen) {
    return this.#search?.keys ?? [...new Set([...this.offered(claim), ...chosen])];
  }

  /**
   * A fact as it bears on a claim. One that is not at hand is fetched, and drawn when it comes.
   * @param {Claim} claim
   */
  fact(claim, key) {
    const id = `${claim.id} ${key}`;
    if (!this.#known.has(id) && !this.#asked.has(id) && !this.isDeferred(claim)) {
      this.#asked.add(id);
      this.bench.soon(() => this.#fetch(claim, { key }), 0)();
    }
    return this.#known.get(id);
  }

  clearSearch() {
    this.#search = null;
  }

  /** @param {Claim} claim */
  searchView(claim) {
    const attributes = {
      id: "pack-search",
      type: "search",
      maxlength: 500,
      placeholder: `Search Truth Pack version ${this.bench.work.pack}`,
      "aria-label": "Search the pack",
      onkeydown: onEnter(() => this.bench.rest()),
    };
    return h(
      "div.pack-search",
      textInput("input", attributes, this.#search?.query, (query) =>
        this.#look(claim, query, query.trim() && PAGE_SIZE),
      ),
    );
  }

  /** @param {Claim} claim */
  moreView(claim) {
    const { query = "", size = 0, keys, hasMore = true } = this.#search ?? {};
    return h(
      "div.cluster",
      keys?.length === 0 && h("p.muted", "No fact has these words. Try others, or fewer."),
      hasMore && button("More of the pack", () => this.#look(claim, query, size + PAGE_SIZE)),
    );
  }

  /** @param {Claim} claim */
  #look(claim, query, size) {
    const keys = size ? this.#search?.keys : undefined;
    this.#search = { claim, query, size, keys };
    if (size) this.find();
    this.bench.render();
  }

  async #find() {
    const search = this.#search;
    if (!search?.size) return;
    const { results, next } = await this.#fetch(search.claim, {
      q: search.query,
      page_size: search.size,
    });
    Object.assign(search, { keys: results.map((fact) => fact.key), hasMore: Boolean(next) });
  }

  /** @param {Claim} claim */
  async #fetch(claim, asked) {
    const page = await this.bench.request(
      "GET",
      `facts?${new URLSearchParams({ claim: claim.id, ...asked })}`,
    );
    this.#learn(claim.id, page.results);
    return page;
  }

  #learn(claimId, facts) {
    for (const fact of facts) this.#known.set(`${claimId} ${fact.key}`, fact);
  }
}
