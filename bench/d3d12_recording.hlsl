cbuffer Object : register(b0) { float4 offset; };
Texture2D picture : register(t0);

float4 vs_place(float4 position : POSITION) : SV_Position { return position + offset; }
float4 ps_fetch() : SV_Target { return picture.Load(int3(0, 0, 0)); }
