cbuffer Detail : register(b0) { float segments; };

struct ControlPoint {
  float2 position : POSITION;
};

struct Factors {
  float edges[4] : SV_TessFactor;
  float inside[2] : SV_InsideTessFactor;
};

ControlPoint vs_pass(ControlPoint input) { return input; }

Factors choose_factors() {
  Factors factors;
  factors.edges[0] = factors.edges[1] = factors.edges[2] = factors.edges[3] = segments;
  factors.inside[0] = factors.inside[1] = segments;
  return factors;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("choose_factors")]
ControlPoint hs_pass(InputPatch<ControlPoint, 4> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

// Bends the top edge of the patch into an arch.
[domain("quad")]
float4 ds_arch(Factors factors, float2 uv : SV_DomainLocation, const OutputPatch<ControlPoint, 4> patch) : SV_Position {
  float2 top = lerp(patch[0].position, patch[1].position, uv.x);
  float2 bottom = lerp(patch[2].position, patch[3].position, uv.x);
  top.y += 4 * uv.x * (1 - uv.x);
  return float4(lerp(top, bottom, uv.y), 0, 1);
}

float4 ps_green() : SV_Target { return float4(0, 1, 0, 1); }
