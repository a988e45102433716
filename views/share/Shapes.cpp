#include "views/share/Shapes.h"

#include "views/look/Theme.h"

#include <QPaintEngine>
#include <QWidget>

namespace irscope::views {
namespace {

constexpr int kDotsPerInch = 96;
constexpr float kHatchOpacity = 0.25F;

class ShapeEngine : public QPaintEngine {
public:
  ShapeEngine() : QPaintEngine(AllFeatures) {}

  bool begin(QPaintDevice * /*device*/) override { return true; }
  bool end() override { return true; }
  void updateState(const QPaintEngineState & /*changed*/) override {}
  [[nodiscard]] Type type() const override { return User; }
  // The views draw no pictures of pixels.
  void drawPixmap(const QRectF & /*to*/, const QPixmap & /*pixmap*/,
                  const QRectF & /*from*/) override {}

  void drawPath(const QPainterPath &path) override { addPath(path, state->brush()); }

  using QPaintEngine::drawPolygon;
  void drawPolygon(const QPointF *points, int count, PolygonDrawMode mode) override {
    QPainterPath path;
    path.addPolygon(QList(points, points + count));
    if (mode != PolylineMode)
      path.closeSubpath();
    addPath(path, mode == PolylineMode ? QBrush() : state->brush());
  }

  void drawTextItem(const QPointF &start, const QTextItem &item) override {
    const double scale = state->transform().m11();
    Shape shape{.pen = withOpacity(state->pen().color()),
                .text = item.text(),
                .font = item.font(),
                .start = state->transform().map(start),
                .width = item.width() * scale};
    shape.font.setPixelSize(std::max(qRound(QFontInfo(item.font()).pixelSize() * scale), 1));
    // Else the font of the next painter would fill in what this one has inherited.
    shape.font.setResolveMask(QFont::AllPropertiesResolved);
    const QRectF bounds(start.x(), start.y() - item.ascent(), item.width(), item.ascent());
    if (!shape.text.trimmed().isEmpty())
      add(std::move(shape), state->transform().mapRect(bounds));
  }

  std::vector<Shape> shapes;

private:
  [[nodiscard]] QColor withOpacity(QColor colour, float share = 1) const {
    colour.setAlphaF(colour.alphaF() * static_cast<float>(state->opacity()) * share);
    return colour;
  }

  void addPath(const QPainterPath &path, const QBrush &brush) {
    Shape shape{state->transform().map(path), state->pen()};
    shape.pen.setColor(withOpacity(shape.pen.color()));
    shape.pen.setWidthF(std::max(shape.pen.widthF(), 1.0) * state->transform().m11());
    if (brush.style() != Qt::NoBrush && brush.color().alpha() > 0)
      shape.fill =
          withOpacity(brush.color(), brush.style() == Qt::SolidPattern ? 1 : kHatchOpacity);
    const QRectF bounds = shape.path.controlPointRect();
    if (shape.fill.isValid() || shape.pen.style() != Qt::NoPen)
      add(std::move(shape), bounds);
  }

  void add(Shape shape, const QRectF &bounds) {
    QRectF clip = systemClip().isEmpty()
                      ? QRect(0, 0, paintDevice()->width(), paintDevice()->height())
                      : systemClip().boundingRect();
    if (painter()->hasClipping())
      clip &= state->transform().mapRect(painter()->clipBoundingRect());
    if (!clip.intersects(bounds.adjusted(-0.1, -0.1, 0.1, 0.1)))
      return;
    if (!clip.adjusted(-1, -1, 1, 1).contains(bounds.adjusted(-0.1, -0.1, 0.1, 0.1)))
      shape.clip = clip;
    shapes.push_back(std::move(shape));
  }
};

class ShapeDevice : public QPaintDevice {
public:
  explicit ShapeDevice(QSize size) : size_(size) {}
  [[nodiscard]] QPaintEngine *paintEngine() const override { return &engine; }

  mutable ShapeEngine engine;

protected:
  [[nodiscard]] int metric(PaintDeviceMetric metric) const override {
    return metric == PdmWidth                    ? size_.width()
           : metric == PdmHeight                 ? size_.height()
           : metric == PdmDevicePixelRatio       ? 1
           : metric == PdmDevicePixelRatioScaled ? qRound(devicePixelRatioFScale())
                                                 : kDotsPerInch;
  }

private:
  QSize size_;
};

QString numberOf(double value) { return QString::number(std::round(value * 10) / 10); }

QString attributesOf(const char *name, const QColor &colour) {
  return QString(R"( %1="%2")").arg(name, colour.name()) +
         (colour.alpha() == UINT8_MAX
              ? ""
              : QString(R"( %1-opacity="%2")").arg(name).arg(colour.alphaF(), 0, 'f', 2));
}

QString dataOf(const QPainterPath &path) {
  constexpr std::array kLetters{'M', 'L', 'C', ' '};
  QString data;
  for (int index = 0; index < path.elementCount(); ++index) {
    const QPainterPath::Element element = path.elementAt(index);
    data += kLetters.at(element.type) + numberOf(element.x) + ' ' + numberOf(element.y);
  }
  return data;
}

} // namespace

std::vector<Shape> shapesOf(QWidget &widget) {
  ShapeDevice device(widget.size());
  {
    QPainter painter(&device);
    widget.render(&painter, {}, {}, QWidget::DrawChildren);
  }
  return std::move(device.engine.shapes);
}

void Shape::paint(QPainter &painter) const {
  painter.save();
  if (!clip.isNull())
    painter.setClipRect(clip);
  painter.setPen(pen);
  if (text.isEmpty()) {
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    painter.drawPath(path);
  } else {
    // The letters of a screen are set a little wider or narrower than those of paper.
    painter.setFont(font);
    painter.translate(start);
    painter.scale(
        width / std::max(QFontMetricsF(font, painter.device()).horizontalAdvance(text), 1.0), 1);
    painter.drawText(QPointF(), text);
  }
  painter.restore();
}

QString Shape::svg() const {
  QString element;
  if (text.isEmpty()) {
    element =
        R"(<path d=")" + dataOf(path) + '"' + (fill.isValid() ? attributesOf("fill", fill) : "");
    if (pen.style() != Qt::NoPen)
      element += attributesOf("stroke", pen.color()) +
                 QString(R"( stroke-width="%1")").arg(numberOf(pen.widthF())) +
                 (pen.style() == Qt::SolidLine ? ""
                  : pen.style() == Qt::DotLine ? R"( class="dots")"
                                               : R"( class="dashes")");
    element += "/>";
  } else {
    const bool isMono = font.families().value(0) == theme().mono.families().front();
    element = QString(R"(<text x="%1" y="%2" textLength="%3" font-size="%4" class="%5"%6>)")
                  .arg(numberOf(start.x()), numberOf(start.y()), numberOf(width),
                       QString::number(font.pixelSize()),
                       QString(isMono ? "m" : "u") + (font.weight() > QFont::Normal ? " b" : "") +
                           (font.italic() ? " i" : ""),
                       attributesOf("fill", pen.color())) +
              text.toHtmlEscaped() + "</text>";
  }
  if (clip.isNull())
    return element;
  return QString(R"(<svg x="%1" y="%2" width="%3" height="%4" viewBox="%1 %2 %3 %4">)")
             .arg(numberOf(clip.x()), numberOf(clip.y()), numberOf(clip.width()),
                  numberOf(clip.height())) +
         element + "</svg>";
}

} // namespace irscope::views
