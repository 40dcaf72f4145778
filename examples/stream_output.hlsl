struct Particle {
  float2 position : POSITION;
  float2 velocity : VELOCITY;
};

struct Corner {
  float4 position : SV_Position;
};

Particle vs_pass(Particle particle) { return particle; }

// A particle that leaves the picture is not written out.
[maxvertexcount(1)]
void gs_step(point Particle input[1], inout PointStream<Particle> survivors) {
  Particle particle = input[0];
  particle.position += particle.velocity;
  if (all(abs(particle.position) < 1)) survivors.Append(particle);
}

[maxvertexcount(4)]
void gs_sprite(point Particle input[1], inout TriangleStream<Corner> corners) {
  for (int index = 0; index < 4; ++index) {
    Corner corner;
    corner.position = float4(input[0].position + (float2(index / 2, index % 2) - 0.5) / 4, 0, 1);
    corners.Append(corner);
  }
}

float4 ps_blue() : SV_Target { return float4(0, 0, 1, 1); }
