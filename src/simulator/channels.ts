import { NO_FLIGHT, type Flights } from "./flights.ts";

const FIRST_BITS = 6;

/**
 * The flights that no receive has claimed, oldest first for each pair of ranks. A hash table with linear probing holds
 * a pair's newest flight, which links to its oldest. A pair with none takes no room, so memory does not grow as P².
 */
export class Channels {
  private newest = new Int32Array(1 << FIRST_BITS).fill(NO_FLIGHT);
  private shift = 32 - FIRST_BITS;
  private pairs = 0;
  private readonly flights: Flights;

  constructor(flights: Flights) {
    this.flights = flights;
  }

  put(flight: number): void {
    const { sender, receiver, next } = this.flights;
    const slot = this.find(sender[flight], receiver[flight]);
    const previous = this.newest[slot];
    this.newest[slot] = flight;
    if (previous !== NO_FLIGHT) {
      next[flight] = next[previous];
      next[previous] = flight;
      return;
    }
    next[flight] = flight;
    if (4 * ++this.pairs > this.newest.length) this.grow();
  }

  take(sender: number, receiver: number): number {
    const slot = this.find(sender, receiver);
    const newest = this.newest[slot];
    if (newest === NO_FLIGHT) return NO_FLIGHT;
    const { next } = this.flights;
    const oldest = next[newest];
    if (oldest === newest) this.remove(slot);
    else next[newest] = next[oldest];
    return oldest;
  }

  private home(sender: number, receiver: number): number {
    return (Math.imul(sender, 0x9e3779b1) + Math.imul(receiver, 0x85ebca6b)) >>> this.shift;
  }

  /** The pair's slot, or the empty one that it would take. */
  private find(sender: number, receiver: number): number {
    const { newest, flights } = this;
    for (let slot = this.home(sender, receiver); ; slot = (slot + 1) & (newest.length - 1)) {
      const flight = newest[slot];
      if (flight === NO_FLIGHT || (flights.sender[flight] === sender && flights.receiver[flight] === receiver))
        return slot;
    }
  }

  /** Moves back the later entries that the gap would cut off from their home slots. */
  private remove(slot: number): void {
    const { newest, flights } = this;
    const mask = newest.length - 1;
    let gap = slot;
    for (let later = (gap + 1) & mask; newest[later] !== NO_FLIGHT; later = (later + 1) & mask) {
      const flight = newest[later];
      const home = this.home(flights.sender[flight], flights.receiver[flight]);
      if (((later - home) & mask) < ((later - gap) & mask)) continue;
      newest[gap] = flight;
      gap = later;
    }
    newest[gap] = NO_FLIGHT;
    this.pairs--;
  }

  private grow(): void {
    const { newest, flights } = this;
    this.newest = new Int32Array(2 * newest.length).fill(NO_FLIGHT);
    this.shift--;
    for (const flight of newest) {
      if (flight !== NO_FLIGHT) this.newest[this.find(flights.sender[flight], flights.receiver[flight])] = flight;
    }
  }
}
