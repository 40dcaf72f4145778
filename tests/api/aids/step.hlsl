float4 vs_cover(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1); }

float4 ps_grey(float4 position : SV_Position) : SV_Target { return sin(position.x) * cos(position.y); }

[numthreads(1, 1, 1)]
void cs_nothing() {}
