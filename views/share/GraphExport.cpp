#include "views/share/GraphExport.h"

#include "graph/Dot.h"
#include "views/look/Appearance.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace irscope::views {
namespace {

using graph::kPointsPerInch;

constexpr double kLargestImageSide = 12'000;

void paintOn(QPaintDevice &device, const Drawing &drawing, GraphMode mode, double scale = 1) {
  QPainter painter(&device);
  painter.scale(scale, scale);
  painter.translate(-drawing.bounds().topLeft());
  painter.fillRect(drawing.bounds(), theme().card);
  paintGraph(painter, drawing, {mode});
}

QByteArray pngOf(const Drawing &drawing, GraphMode mode) {
  const QSizeF size = drawing.bounds().size();
  const double scale = std::min(2.0, kLargestImageSide / std::max(size.width(), size.height()));
  QImage image((size * scale).toSize(), QImage::Format_RGB32);
  image.fill(theme().card);
  paintOn(image, drawing, mode, scale);
  QBuffer buffer;
  image.save(&buffer, "PNG");
  return buffer.data();
}

QByteArray pdfOf(const Drawing &drawing, GraphMode mode) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setResolution(kPointsPerInch);
  writer.setPageSize(
      QPageSize(drawing.bounds().size(), QPageSize::Point, "", QPageSize::ExactMatch));
  writer.setPageMargins({});
  paintOn(writer, drawing, mode);
  return buffer.data();
}

QByteArray svgOf(const Drawing &drawing, GraphMode mode) {
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setResolution(kPointsPerInch);
  generator.setTitle("Op graph");
  generator.setDescription("Drawn by irscope");
  generator.setSize(drawing.bounds().size().toSize());
  generator.setViewBox(QRectF({}, drawing.bounds().size()));
  paintOn(generator, drawing, mode);
  // Whoever opens the file may not have the font.
  const QByteArray family = "font-family=\"" + theme().mono.family().toUtf8();
  return QByteArray(buffer.data()).replace(family, family + ", monospace");
}

} // namespace

void exportGraph(const Drawing &drawing, GraphMode mode, const client::Path &path) {
  const Appearance::ForPrint light;
  const QString ending = client::endingOf(path);
  const QByteArray bytes =
      ending == "svg"   ? svgOf(drawing, mode)
      : ending == "png" ? pngOf(drawing, mode)
      : ending == "pdf" ? pdfOf(drawing, mode)
      : ending == "dot"
          ? QByteArray::fromStdString(toDot(drawing.graph, graph::DotUse::Export))
          : throw client::UserError("a graph's file must end in .svg, .png, .pdf or .dot");
  client::writeFile(path, bytes.toStdString());
}

} // namespace irscope::views
