// For a static build, in the place of four functions of glibc that load files of the host: its
// locales and its converters. libarchive calls them for the names in an archive.

#include <iconv.h>
#include <langinfo.h>
#include <unicode/ucnv.h>

#include <cerrno>
#include <memory>

namespace {

struct Conversion {
  icu::LocalUConverterPointer from;
  icu::LocalUConverterPointer to;
};

}  // namespace

extern "C" {

const char* __real_nl_langinfo(nl_item item);

const char* __wrap_nl_langinfo(nl_item item) {
  return item == CODESET ? "UTF-8" : __real_nl_langinfo(item);
}

iconv_t __wrap_iconv_open(const char* to, const char* from) {
  UErrorCode status = U_ZERO_ERROR;
  auto conversion = std::make_unique<Conversion>();
  conversion->from.adoptInstead(ucnv_open(from, &status));
  conversion->to.adoptInstead(ucnv_open(to, &status));
  if (U_SUCCESS(status) != 0) return conversion.release();
  errno = EINVAL;
  return reinterpret_cast<iconv_t>(-1);  // NOLINT(performance-no-int-to-ptr)
}

// Converts all of the input, or none if it does not fit. What has no meaning becomes U+FFFD.
std::size_t __wrap_iconv(iconv_t handle, const char** input, std::size_t* input_left, char** output,
                         std::size_t* output_left) {
  if (input == nullptr) return 0;
  Conversion& conversion = *static_cast<Conversion*>(handle);
  UErrorCode status = U_ZERO_ERROR;
  const char* read = *input;
  char* written = *output;
  ucnv_convertEx(conversion.to.getAlias(), conversion.from.getAlias(), &written,
                 written + *output_left, &read, read + *input_left, nullptr, nullptr, nullptr,
                 nullptr, 1, 1, &status);
  if (U_FAILURE(status) != 0) {
    errno = status == U_BUFFER_OVERFLOW_ERROR ? E2BIG : EILSEQ;
    return static_cast<std::size_t>(-1);
  }
  *output_left -= written - *output;
  *output = written;
  *input = read;
  *input_left = 0;
  return 0;
}

int __wrap_iconv_close(iconv_t handle) {
  delete static_cast<Conversion*>(handle);
  return 0;
}
}
