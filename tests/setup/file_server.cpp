// Serves the files of the current folder over HTTP on loopback, until it is ended. Prints its port first.

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>

namespace {

std::string read_request(int connection) {
  std::string request;
  std::array<char, 1024> chunk{};
  while (!request.ends_with("\r\n\r\n")) {
    const ssize_t count = recv(connection, chunk.data(), chunk.size(), 0);
    if (count <= 0) break;
    request.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return request;
}

std::string response_to(const std::string& request) {
  std::string method;
  std::string path;
  std::istringstream(request) >> method >> path;
  const std::ifstream file(path.substr(path.rfind('/') + 1), std::ios::binary);
  if (!file) return "HTTP/1.0 404 Not Found\r\n\r\n";
  std::ostringstream response;
  response << "HTTP/1.0 200 OK\r\n\r\n" << file.rdbuf();
  return response.str();
}

}  // namespace

int main() {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* any_address = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof(address);
  if (bind(listener, any_address, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, any_address, &size) != 0) {
    std::perror("file_server");
    return 1;
  }
  std::printf("%d\n", ntohs(address.sin_port));
  std::fflush(stdout);
  for (int connection = 0; (connection = accept(listener, nullptr, nullptr)) >= 0; close(connection)) {
    const std::string response = response_to(read_request(connection));
    send(connection, response.data(), response.size(), MSG_NOSIGNAL);
  }
  return 1;
}
