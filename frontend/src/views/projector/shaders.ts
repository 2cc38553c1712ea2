export const VERTEX = `#version 300 es
in vec2 start;
in vec2 end;
in vec4 colour;
in float mark;
uniform float blend;
uniform vec3 zoom;
uniform vec2 viewport;
uniform float diameter;
uniform float opacity;
uniform float raised;
uniform vec3 rings[3];
out vec4 fill;
out vec4 ring;

// Drivers disagree on NaN, so an absent row is marked by a huge number.
bool absent(vec2 position) { return position.x > 1e29; }

void main() {
  vec2 from = absent(start) ? end : start;
  vec2 to = absent(end) ? start : end;
  float presence = mix(float(!absent(start)), float(!absent(end)), blend);
  vec2 pixel = mix(from, to, blend) * zoom.z + zoom.xy;
  // 0 is dimmed, 1 is plain, and the rest have rings. Those are drawn in a second pass, on top.
  bool ringed = mark > 1.5;
  bool drawn = presence > 0.0 && ringed == (raised > 0.5);
  gl_Position = drawn ? vec4((pixel / viewport * 2.0 - 1.0) * vec2(1, -1), 0, 1) : vec4(2, 2, 2, 1);
  gl_PointSize = ringed ? diameter * 1.25 : diameter;
  // Points are small where they pile up, and a pile of dimmed points must still look dim.
  float dimmed = opacity * mix(0.13, 0.48, smoothstep(2.0, 7.0, diameter));
  fill = vec4(colour.rgb, presence * (mark < 0.5 ? dimmed : ringed ? 0.95 : opacity));
  ring = ringed ? vec4(rings[int(mark) - 2], presence) : fill;
  // In a small point, ring and fill would blend into a colour that means neither.
  if (diameter < 7.0) fill = ring;
}`;

export const FRAGMENT = `#version 300 es
precision highp float;
in vec4 fill;
in vec4 ring;
uniform float diameter;
out vec4 result;

void main() {
  float distance = length(gl_PointCoord - 0.5) * 2.0;
  float pixel = 2.0 / diameter;
  vec4 colour = mix(fill, ring, smoothstep(0.62 - pixel / 2.0, 0.62 + pixel / 2.0, distance));
  float alpha = colour.a * (1.0 - smoothstep(1.0 - pixel, 1.0, distance));
  result = vec4(colour.rgb * alpha, alpha);
}`;
