#!/usr/bin/env bash
# Stands in for irscope-record. It plays back the session $PACED_SESSION, and holds each twentieth
# of it back until the file $PACED_SESSION.N is there.
set -euo pipefail
cat >/dev/null
piece=$(($(stat -c %s "$PACED_SESSION") / 20 + 1))
for index in {0..19}; do
  until [[ -e "$PACED_SESSION.$index" ]]; do sleep 0.01; done
  dd if="$PACED_SESSION" bs="$piece" skip="$index" count=1 status=none
done
