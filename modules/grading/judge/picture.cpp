#include "judge/picture.hpp"

#include <fmt/core.h>
#include <png.h>

#include <vector>

#include "judge/judge_state.hpp"
#include "judge/setting.hpp"
#include "judge/verdict.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace lockstep::judge {

void picture(std::size_t rows, std::size_t columns,
             std::function<Pixel(std::size_t row, std::size_t column)> const& pixel_at) {
  auto const& folder = judge_state().options.pictures;
  if (folder.empty() || rows * columns == 0) return;
  std::vector<std::uint8_t> colours;
  std::size_t wrong = 0;
  for (std::size_t place = 0; place < rows * columns; ++place) {
    auto pixel = pixel_at(place / columns, place % columns);
    if (pixel.wrong) pixel = {255, 0, 255, true};
    wrong += pixel.wrong ? 1 : 0;
    colours.insert(colours.end(), {pixel.red, pixel.green, pixel.blue});
  }

  fs::create_directories(folder);
  auto const file = folder / fmt::format("{}-{}-{}.png", judge_state().lab.name,
                                         current_case().verdict.name, preset());
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = columns;
  image.height = rows;
  image.format = PNG_FORMAT_RGB;
  if (png_image_write_to_file(&image, file.c_str(), 0, colours.data(), 0, nullptr) == 0) {
    throw Fault(fmt::format("Cannot write {}: {}.", file.string(), image.message));
  }
  note(fmt::format("Picture: {}{}", display_path(file),
                   wrong == 0 ? "" : fmt::format(" ({} wrong pixels are magenta)", wrong)));
}

}  // namespace lockstep::judge
