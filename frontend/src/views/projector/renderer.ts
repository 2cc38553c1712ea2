import { easeCubicOut, rgb } from "d3";
import type { Positions } from "./geometry";
import { FRAGMENT, VERTEX } from "./shaders";

export interface Frame {
  width: number;
  height: number;
  zoom: { x: number; y: number; k: number };
  diameter: number;
  /** Of a plain point. It falls where points pile up. */
  opacity: number;
  /** The canvas's pixels to each of the page's. */
  density: number;
  /** The CSS colours of the rings of A, B and found points. */
  rings: string[];
}

const ABSENT = 1e30;

/** Draws a point per table row, gliding from one set of positions to the next. */
export class PointRenderer {
  #gl: WebGL2RenderingContext;
  #program: WebGLProgram;
  #buffers = new Map<string, WebGLBuffer>();
  #start: Positions = new Float32Array();
  #end: Positions = new Float32Array();
  #glide = { since: 0, duration: 0 };
  #frame?: Frame;
  #request = 0;

  /** Throws if the browser has no WebGL 2. */
  constructor(canvas: HTMLCanvasElement) {
    // A figure reads the canvas after it has been shown.
    const gl = canvas.getContext("webgl2", {
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    });
    if (!gl)
      throw new Error("The picture needs WebGL 2. Turn on hardware acceleration and reload.");
    this.#gl = gl;
    this.#program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, FRAGMENT],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
    gl.useProgram(this.#program);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Glide from wherever the points are now, even in the middle of another glide. */
  moveTo(positions: Positions, duration: number): void {
    const [start, end, blend] = [this.#start, this.#end, this.#blend()];
    this.#end = new Float32Array(positions.length);
    for (let at = 0; at < positions.length; at++) {
      this.#end[at] = Number.isNaN(positions[at]) ? ABSENT : positions[at];
    }
    const now = (to: number, at: number) =>
      to > 1e29 || start[at] > 1e29 ? to : start[at] + (to - start[at]) * blend;
    this.#start = !end.length ? this.#end : blend < 1 ? end.map(now) : end;
    this.#glide = { since: performance.now(), duration: end.length ? duration : 0 };
    this.#upload("start", this.#start, 2, this.#gl.FLOAT);
    this.#upload("end", this.#end, 2, this.#gl.FLOAT);
  }

  /** Red, green, blue and a spare byte for each row. */
  setColours(colours: Uint8Array): void {
    this.#upload("colour", colours, 4, this.#gl.UNSIGNED_BYTE, true);
  }

  setMarks(marks: Uint8Array): void {
    this.#upload("mark", marks, 1, this.#gl.UNSIGNED_BYTE);
  }

  setFrame(frame: Frame): void {
    this.#frame = frame;
    this.#redraw();
  }

  dispose(): void {
    cancelAnimationFrame(this.#request);
  }

  #upload(name: string, data: ArrayBufferView, size: number, type: number, normalised = false) {
    const gl = this.#gl;
    if (!this.#buffers.has(name)) this.#buffers.set(name, gl.createBuffer());
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers.get(name)!);
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.DYNAMIC_DRAW);
    const location = gl.getAttribLocation(this.#program, name);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, type, normalised, 0, 0);
    this.#redraw();
  }

  #blend(): number {
    const { since, duration } = this.#glide;
    return duration ? easeCubicOut(Math.min(1, (performance.now() - since) / duration)) : 1;
  }

  #redraw(): void {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      const blend = this.#blend();
      if (this.#frame) this.#draw(this.#frame, blend);
      if (blend < 1) this.#redraw();
    });
  }

  #draw({ width, height, zoom, diameter, opacity, density, rings }: Frame, blend: number): void {
    const gl = this.#gl;
    const [across, down] = [width, height].map((size) => Math.round(size * density));
    if (gl.canvas.width !== across || gl.canvas.height !== down) {
      [gl.canvas.width, gl.canvas.height] = [across, down];
    }
    gl.viewport(0, 0, across, down);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const uniform = (name: string) => gl.getUniformLocation(this.#program, name);
    const channels = rings.map((ring) => rgb(ring)).flatMap(({ r, g, b }) => [r, g, b]);
    gl.uniform1f(uniform("blend"), blend);
    gl.uniform3f(uniform("zoom"), zoom.x, zoom.y, zoom.k);
    gl.uniform2f(uniform("viewport"), width, height);
    gl.uniform1f(uniform("diameter"), diameter * density);
    gl.uniform1f(uniform("opacity"), opacity);
    gl.uniform3fv(
      uniform("rings"),
      channels.map((channel) => channel / 255),
    );
    for (const raised of [0, 1]) {
      gl.uniform1f(uniform("raised"), raised);
      gl.drawArrays(gl.POINTS, 0, this.#end.length / 2);
    }
  }
}
