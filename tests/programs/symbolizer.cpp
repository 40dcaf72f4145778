// Stands in for llvm-symbolizer.exe: each address is in a function named after it. An answer is larger than a pipe.
#include <cstdio>

int main() {
  for (char address[32]; std::scanf("%31s", address) == 1;)
    std::printf(R"({"Symbol": [{"FunctionName": "at_%s", "FileName": "C:/scene.cpp", "Line": 7}]}%100000s)", address,
                "\n");
}
