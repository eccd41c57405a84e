// Plays the first legal move of left, up, right, down.
#include <iostream>
#include <string>

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line); std::cout << std::endl) {
    for (size_t at = 0; (at = line.find("\"legal\"", at)) != line.npos; at++) {
      std::string legal = line.substr(at, line.find(']', at) - at);  // such as "legal":["L","D"
      for (char key : {'L', 'U', 'R', 'D'}) {
        if (legal.find(key) == legal.npos) continue;
        std::cout << key;
        break;
      }
    }
  }
}
