#include "datasets/http.hpp"

#include <array>
#include <memory>

#include <curl/curl.h>
#include <fmt/format.h>

#include "formats/limits.hpp"

namespace hdsim::datasets {
namespace {

struct Transfer {
  const TransferProgress& progress;
  std::string body;
};

std::size_t on_received(const char* bytes, std::size_t /*one*/, std::size_t size,
                        Transfer* transfer) {
  if (transfer->body.size() + size > max_stream_bytes) {
    return 0;
  }
  transfer->body.append(bytes, size);
  return size;
}

int on_progress(Transfer* transfer, curl_off_t total, curl_off_t received, curl_off_t /*to_send*/,
                curl_off_t /*sent*/) {
  transfer->progress(static_cast<std::size_t>(received), static_cast<std::size_t>(total));
  return 0;
}

bool is_passing_failure(CURLcode result, long status) {
  constexpr long request_timeout = 408;
  constexpr long too_many_requests = 429;
  constexpr long first_server_error = 500;
  switch (result) {
    case CURLE_HTTP_RETURNED_ERROR:
      return status == request_timeout || status == too_many_requests ||
             status >= first_server_error;
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_HTTP2_STREAM:
    case CURLE_SSL_CONNECT_ERROR:
      return true;
    default:
      return false;
  }
}

}  // namespace

std::string http_get(const std::string& url, std::chrono::seconds patience,
                     const TransferProgress& progress) {
  constexpr long most_redirects = 10;
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(),
                                                                   curl_easy_cleanup);
  CURL* const curl = handle.get();
  Transfer transfer{progress, {}};
  std::array<char, CURL_ERROR_SIZE> message{};
  const long seconds = patience.count();
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "hdsim");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, most_redirects);
  curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, seconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, seconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(max_stream_bytes));
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, message.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_received);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);

  const CURLcode result = curl_easy_perform(curl);
  if (result == CURLE_WRITE_ERROR || result == CURLE_FILESIZE_EXCEEDED) {
    throw TransferError(
        fmt::format("it is larger than the limit of {} MiB", max_stream_bytes >> 20), false);
  }
  if (result != CURLE_OK) {
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    throw TransferError(message.front() != 0 ? message.data() : curl_easy_strerror(result),
                        is_passing_failure(result, status));
  }
  return std::move(transfer.body);
}

}  // namespace hdsim::datasets
