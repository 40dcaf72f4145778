cbuffer Stripe : register(b0) {
  float4 color;
  float left;
  float right;
};

float4 vs_stripe(uint id : SV_VertexID) : SV_Position { return float4(id < 2 ? left : right, id % 2 ? 1 : -1, 0, 1); }
float4 ps_stripe() : SV_Target { return color; }
