import { NO_FLIGHT, type Flights } from "../flights.ts";

/** Numbered first-in, first-out queues. A queued flight's position is the flight behind it. */
export class FlightQueues {
  private readonly flights: Flights;
  private readonly first: Int32Array;
  private readonly last: Int32Array;

  constructor(flights: Flights, count: number) {
    this.flights = flights;
    this.first = new Int32Array(count).fill(NO_FLIGHT);
    this.last = new Int32Array(count);
  }

  isEmpty(queue: number): boolean {
    return this.first[queue] === NO_FLIGHT;
  }

  push(queue: number, flight: number): void {
    const { position } = this.flights;
    position[flight] = NO_FLIGHT;
    if (this.first[queue] === NO_FLIGHT) this.first[queue] = flight;
    else position[this.last[queue]] = flight;
    this.last[queue] = flight;
  }

  shift(queue: number): number {
    const flight = this.first[queue];
    this.first[queue] = this.flights.position[flight];
    return flight;
  }
}
