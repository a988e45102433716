#include "lessons/Grading.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;
using Kind = lessons::Grade::Kind;

namespace {

constexpr auto kPipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})";
constexpr auto kInsert = "%new = tensor.insert %v into %t[%i] : tensor<4xi32>\n";
constexpr auto kExtract = "%old = tensor.extract %t[%i] : tensor<4xi32>\n";

std::string program(const std::string &body) {
  return "func.func @f(%t: tensor<4xi32>, %v: i32, %i: index) -> (tensor<4xi32>, i32) {\n" + body +
         "return %new, %old : tensor<4xi32>, i32\n}\n";
}

Exercise exercise() {
  return {.text = "Get rid of the copy.",
          .input = program(std::string(kInsert) + kExtract),
          .pipeline = kPipeline,
          .solution = program(std::string(kExtract) + kInsert),
          .solutionPipeline = kPipeline,
          .goal = {{"copies", {"0"}}},
          .sameAs = Exercise::SameAs::Input,
          .arguments = {"[1, 2, 3, 4]", "99", "1"}};
}

lessons::Grade gradeOf(const std::string &answer, const Exercise &task = exercise()) {
  return lessons::grade(task, answer, kPipeline, {});
}

} // namespace

class GradingTest : public QObject {
  Q_OBJECT

private slots:
  void onlyRightResultsTogetherWithTheGoalSolveIt() {
    QCOMPARE(gradeOf(exercise().solution).kind, Kind::Solved);
    const lessons::Grade unchanged = gradeOf(exercise().input);
    QCOMPARE(unchanged.kind, Kind::NotYet);
    QCOMPARE(qt(unchanged.explanation),
             "The results are right, but the compiled code has 1 copy and should have none.");
  }

  void aWrongProgramGetsTheArgumentsOnWhichItFails() {
    const lessons::Grade wrong =
        gradeOf(program(kInsert + std::string("%old = tensor.extract %new[%i] : tensor<4xi32>\n")));
    QCOMPARE(wrong.kind, Kind::NotYet);
    QCOMPARE(qt(wrong.explanation), "It goes wrong in @f with %t = [1, 2, 3, 4], %v = 99, %i = 1. "
                                    "There, result 1 should be 2 but is 99.");
    QVERIFY(wrong.counterexample.value_or(PlayRequest()).arguments == exercise().arguments);
  }

  void anAnswerThatFitsOnlyTheLessonsArgumentsFails() {
    const lessons::Grade fitted =
        gradeOf(program(kInsert + std::string("%old = arith.constant 2 : i32\n")));
    QCOMPARE(fitted.kind, Kind::NotYet);
    VERIFY_CONTAINS(qt(fitted.explanation), "but is 2.");
  }

  void anAnswerCanBeHeldToTheSolutionInstead() {
    Exercise task = exercise();
    task.solution = program(kInsert + std::string("%old = arith.addi %v, %v : i32\n"));
    task.sameAs = Exercise::SameAs::Solution;
    QCOMPARE(gradeOf(exercise().solution, task).kind, Kind::NotYet);
    const std::string other = "%two = arith.constant 2 : i32\n%old = arith.muli %v, %two : i32\n";
    QCOMPARE(gradeOf(program(kInsert + other), task).kind, Kind::Solved);
  }

  void aBadPipelineGetsOneLine() {
    const lessons::Grade grade =
        lessons::grade(exercise(), exercise().solution, "builtin.module(cse,nonsense)", {});
    QCOMPARE(grade.kind, Kind::NotYet);
    VERIFY_CONTAINS(qt(grade.explanation), "The pipeline cannot be read");
    QCOMPARE(qt(grade.explanation).count('\n'), 0);
  }

  void whatCannotBeReadOrComparedIsNotSolved() {
    VERIFY_CONTAINS(qt(gradeOf(program("%new = nonsense\n")).explanation), "cannot read line 2");
    QCOMPARE(gradeOf("").kind, Kind::Undecided);
  }
};

IRSCOPE_TEST(GradingTest)
#include "GradingTest.moc"
