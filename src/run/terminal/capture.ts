import { StringDecoder } from 'node:string_decoder';
import { toVerbatim } from '../../base/text/to-verbatim.ts';
import { Screen } from './screen.ts';

/** Takes a piece of output, and says whether there is room for more. */
export type Sink = (chunk: Buffer) => boolean;

interface CaptureOptions {
  maxBytes: number;
  /** Applied to the text before it is shown, to hide what differs from run to run. */
  stabilise: (text: string) => string;
  watch?: ((output: string) => void) | undefined;
  /** Keeps the bytes too, for `verbatim`. */
  keepsBytes?: boolean;
}

/** One stream of a program's output: counted as it comes, and drawn only when somebody looks. */
export class Capture {
  bytes = 0;
  /** All that was printed before this moment has been added. */
  completeAt = performance.now();
  private readonly decoder = new StringDecoder('utf8');
  private readonly drawn = new Screen();
  private readonly chunks: Buffer[] = [];
  private pending = '';

  constructor(private readonly options: CaptureOptions) {}

  get overflowed(): boolean {
    return this.bytes > this.options.maxBytes;
  }

  add(chunk: Buffer): void {
    const room = Math.max(0, this.options.maxBytes - this.bytes);
    const taken = chunk.length > room ? chunk.subarray(0, room) : chunk;
    if (this.options.keepsBytes && room > 0) this.chunks.push(taken);
    const text = this.decoder.write(taken);
    this.bytes += chunk.length;
    this.pending += text;
    this.options.watch?.(text);
  }

  /** The screen as it stands. Look only when the program is quiet, since a half-written escape code is lost. */
  screen(): Screen {
    if (this.pending) this.drawn.write(this.take());
    return this.drawn;
  }

  /** What has come since the last call, for a caller that draws it itself. */
  take(): string {
    const { pending } = this;
    this.pending = '';
    return pending && this.options.stabilise(pending);
  }

  /** No more will come. */
  flush(): void {
    this.pending += this.decoder.end();
  }

  finish(): string {
    this.flush();
    return this.screen().text;
  }

  /** All that was printed, with nothing acted on. */
  verbatim(): string {
    return this.options.stabilise(toVerbatim(Buffer.concat(this.chunks)));
  }
}
