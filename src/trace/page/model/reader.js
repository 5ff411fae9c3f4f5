// The fields of packed events.
import { fromUtf8 } from "page/model/text.js";

export class Reader {
    /** @param {Uint8Array} events @param {number} offset */
    constructor(events, offset) {
        this.events = events;
        this.offset = offset;
    }

    unsigned() {
        let value = 0;
        for (let shift = 0; ; shift += 7) {
            const byte = this.events[this.offset++];
            value |= (byte & 0x7f) << shift;
            if (!(byte & 0x80)) return value >>> 0;
        }
    }

    signed() {
        const start = this.offset;
        const value = this.unsigned();
        const spare = Math.max(32 - 7 * (this.offset - start), 0);
        return (value << spare) >> spare;
    }

    /** Moves past bytes or a text, and returns where its length is. */
    skip() {
        const start = this.offset;
        const size = this.unsigned();
        this.offset += size;
        return start;
    }

    bytes() {
        const size = this.unsigned();
        this.offset += size;
        return this.events.subarray(this.offset - size, this.offset);
    }

    text() {
        return fromUtf8(this.bytes());
    }

    list() {
        return Array.from({ length: this.unsigned() }, () => this.unsigned());
    }
}
