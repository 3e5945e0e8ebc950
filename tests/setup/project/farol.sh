#!/bin/sh
echo "$PWD|$1|$2|$(cat)"
